//! A program's instructions, as objdump reads them, and the ways that control can flow through them.

use super::tool::Tool;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

pub struct Instruction {
    pub length: u64,
    /// In Intel syntax, unless AT&T's was asked for.
    pub text: String,
    /// As the assembler was given it, or empty.
    pub file: String,
    pub line: usize,
}

pub struct Listing(pub BTreeMap<u64, Instruction>);

impl Instruction {
    /// Without prefixes that change nothing about where control goes.
    fn words(&self) -> impl Iterator<Item = &str> {
        self.text.split_whitespace().skip_while(|word| ["addr32", "bnd", "notrack", "repz"].contains(word))
    }

    pub fn mnemonic(&self) -> &str {
        self.words().next().unwrap_or("")
    }

    /// Of a direct call or jump.
    pub fn target(&self) -> Option<u64> {
        let branches: bool = ["call", "j", "loop"].iter().any(|start| self.mnemonic().starts_with(start));
        let operand: &str = self.words().nth(1).filter(|_| branches)?;
        u64::from_str_radix(operand.trim_start_matches("0x"), 16).ok()
    }

    pub fn falls_through(&self) -> bool {
        !["jmp", "ret", "ud2", "int3", "hlt"].contains(&self.mnemonic())
    }

    /// With the names of addresses in place of their numbers.
    pub fn readable(&self) -> String {
        let text: String = Vec::from_iter(self.text.split_whitespace()).join(" ").replace("<.L", "<");
        let name: Option<&str> = text.split_once('<').map(|(_, name)| name.trim_end_matches('>'));
        match (name, text.split_once(" # ")) {
            (Some(name), Some((instruction, _))) => format!("{instruction}  # {name}"),
            (Some(name), None) if self.target().is_some() => format!("{} {name}", self.mnemonic()),
            _ => text,
        }
    }
}

impl Listing {
    pub fn of(file: &Path, folder: &Path, syntax: &str) -> Result<Self, String> {
        let mut objdump = Tool::new("objdump", folder);
        // With -d, what follows a label that NASM takes for data would be left out.
        objdump.command.args(["-Dlz", "-j.text", "--insn-width=16", "-M", syntax]).arg(file);
        let (printed, mut instructions) = (objdump.run()?, BTreeMap::new());
        let (mut file, mut line) = ("", 0);
        for row in printed.lines() {
            if let [address, bytes, text] = row.splitn(3, '\t').collect::<Vec<&str>>()[..] {
                let Ok(address) = u64::from_str_radix(address.trim().trim_end_matches(':'), 16) else {
                    continue;
                };
                let length = bytes.split_whitespace().count() as u64;
                instructions.insert(
                    address,
                    Instruction { length, text: text.trim().into(), file: file.into(), line },
                );
            } else if let Some((name, number)) = row.rsplit_once(':')
                && let Some(Ok(number)) = number.split(' ').next().map(str::parse)
            {
                (file, line) = (name, number);
            }
        }
        Ok(Self(instructions))
    }

    /// The instructions that direct jumps and calls can reach from the entry, short of the boundaries.
    pub fn reachable(&self, entry: u64, boundaries: &[u64]) -> BTreeSet<u64> {
        let (mut reached, mut waiting) = (BTreeSet::new(), vec![entry]);
        while let Some(address) = waiting.pop() {
            if let Some(instruction) = self.0.get(&address)
                && (address == entry || !boundaries.contains(&address))
                && reached.insert(address)
            {
                waiting.extend(instruction.target());
                waiting.extend(instruction.falls_through().then_some(address + instruction.length));
            }
        }
        reached
    }

    /// The address of the last instruction before this address that is not padding.
    pub fn before(&self, address: u64) -> Option<u64> {
        let mut earlier = self.0.range(..address).rev();
        earlier.find(|(_, instruction)| !instruction.text.contains("nop")).map(|(&address, _)| address)
    }
}
