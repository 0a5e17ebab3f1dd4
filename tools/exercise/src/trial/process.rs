//! Starts a runner, and reads its replies, which an answer may have tampered with.

use crate::protocol::{Call, Reply};
use crate::wire::Wire;
use std::io::{BufReader, Read};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

const MOST_BYTES_OF_REPLY: u64 = 1 << 20;

pub struct Runner {
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl Runner {
    pub fn start(plan: &Path, calls: &Path) -> Result<Self, String> {
        let mut command = Command::new("/proc/self/exe");
        command.arg("run").args([plan, calls]).env_clear();
        let spawned = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut child: Child = spawned.map_err(|error| format!("Cannot start a process: {error}."))?;
        let replies = BufReader::with_capacity(1 << 16, child.stdout.take().expect("it is piped"));
        let mut runner = Self { child, replies };
        if bool::get(&mut runner.replies).is_err() {
            let mut why = String::new();
            runner.child.stderr.take().map(|mut stream| stream.read_to_string(&mut why));
            return Err(format!("Cannot run answers: {}.", why.trim()));
        }
        Ok(runner)
    }

    /// None if the runner has died, or has sent what cannot be the reply to this call.
    pub fn reply_to(&mut self, call: &Call) -> Option<Reply> {
        let reply = Reply::get(&mut self.replies.by_ref().take(MOST_BYTES_OF_REPLY)).ok()?;
        let sizes = call.buffers.iter().map(|buffer| buffer.bytes.len());
        reply.buffers.iter().map(Vec::len).eq(sizes).then_some(reply)
    }

    /// The signal that ended it, if any did before this.
    pub fn end(mut self) -> Option<i32> {
        // A runner that closed its pipe is dying already, and keeps its own cause of death.
        let is_dying: bool = self.replies.read(&mut [0]).is_ok_and(|length| length == 0);
        is_dying.then(|| self.child.wait().ok()?.signal()).flatten()
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        // Both fail only if it has gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
