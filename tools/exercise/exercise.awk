# Lists the exercises of tasks/*.txt, or prints the skeletons of some. exercise.sh sets the environment.

$1 == "track" || $1 == "exercise" {
    name = substr($2, 1, length($2) - 1)
    topic[name] = substr($0, index($0, ": ") + 2)
    if ($1 == "track") {
        track = name
        tracks[++track_count] = name
    } else {
        track_of[name] = track
        names[++count] = name
    }
    next
}
$1 ~ /^(calls|takes|extern|set):$/ {
    key = substr($1, 1, length($1) - 1)
    field[name, key] = field[name, key] substr($0, length($1) + 1)
    next
}
{ text[name] = text[name] $0 "\n" }

function list(    line, done, t, n, upcoming) {
    while ((getline line < ENVIRON["PROGRESS"]) > 0) done[line] = 1
    for (t = 1; t <= track_count; t++) {
        printf "Track %s: %s\n", tracks[t], topic[tracks[t]]
        upcoming = ""
        for (n = 1; n <= count; n++) {
            if (track_of[names[n]] != tracks[t]) continue
            if (upcoming == "" && !(names[n] in done)) upcoming = names[n]
            printf "  %-6s%-22s%s\n", names[n] in done ? "done" : names[n] == upcoming ? "next" : "", names[n], topic[names[n]]
        }
        print ""
    }
    print "make exercise NAME=... writes the skeleton of an exercise, of several, or of a whole track."
}

function comment(prose,    lines, n, last) {
    sub(/\n+$/, "", prose)
    last = split(prose, lines, "\n")
    for (n = 1; n <= last; n++) print mark (lines[n] == "" ? "" : " " lines[n])
}

function comment_list(opening, items,    words, n, last, line) {
    last = split(items, words, " ")
    line = mark " " opening
    for (n = 1; n <= last; n++) {
        if (length(line words[n]) > 98) { print line; line = mark }
        line = line " " words[n] (n < last ? "," : ".")
    }
    if (last) print line
}

# Declares what a track or an exercise needs, but nothing twice.
function declare(name,    words, n, last, value) {
    last = split(field[name, "set"], words, " ")
    for (n = 1; n < last; n += 2) {
        value = words[n + 1] ~ /^@/ ? shape[words[n + 1]] : words[n + 1]
        if (syntax == "macros" && words[n] != "CONNECT" && words[n] != "TABLE_SIZE" || declared[words[n], value]++) continue
        if (syntax == "att") printf ".set %s, %s\n", words[n], value
        else printf "%-15s equ %s\n", words[n], value
    }
    last = split(field[name, name in track_of ? "calls" : "extern"], words, " ")
    for (n = 1; n <= last; n++) if (syntax == "nasm" && !declared[words[n]]++) print "extern " words[n]
}

function opening() {
    comment("Fill in each procedure, then run `make check`.\n\n" \
        "Arguments come in rdi, rsi, rdx, rcx, r8 and r9, and the result goes in rax. The upper half of a\n" \
        "32-bit argument may hold anything. Put rbx, rbp and r12 to r15 back as you found them.")
    if (syntax == "macros") {
        comment("Name those with KEEP, above ENTER_FRAME. Call c4_name as INVOKE name, and the C library by LIBC.")
        print "\n%include \"include/prelude.inc\"\n%include \"games/connect4/standard.inc\""
    } else if (syntax == "nasm") {
        print "\ndefault rel\nsection .note.GNU-stack noalloc noexec nowrite progbits"
    } else {
        print "\n.section .note.GNU-stack, \"\", @progbits"
    }
}

function skeleton(name,    symbol, words, registers, n, last) {
    if (!introduced[track_of[name]]++) {
        print ""
        comment(text[track_of[name]])
        comment_list("Every exercise may call your own procedures, and", field[track_of[name], "calls"])
        declare(track_of[name])
    }
    print ""
    comment(text[name])
    comment_list("It may also call", field[name, "calls"])
    declare(name)
    symbol = name == "main" && syntax != "macros" ? name : "my_" name
    if (syntax == "att") {
        printf ".text\n.globl %s\n%s:\n    xorl    %%eax, %%eax                          # your code goes here\n    ret\n", symbol, symbol
    } else if (syntax == "nasm") {
        printf "section .text\nglobal %s\n%s:\n    xor     eax, eax                            ; your code goes here\n    ret\n", symbol, symbol
    } else {
        print "PROC " symbol
        split("rdi rsi rdx rcx r8 r9", registers, " ")
        last = split(field[name, "takes"], words, " ")
        for (n = 1; n <= last; n++) printf "    TEMP %s, %s\n", words[n], registers[n]
        print "    ENTER_FRAME\n    xor     eax, eax                            ; your code goes here\n    RETURN\nENDPROC"
    }
}

END {
    wanted = tolower(ENVIRON["NAME"])
    gsub(/,/, " ", wanted)
    last = split(wanted, asked, " ")
    if (!last) { list(); exit }
    for (a = 1; a <= last; a++) {
        sub(/^my_/, "", asked[a])
        if (!(asked[a] in topic)) {
            print "There is no exercise called " asked[a] ": make exercise lists them." > "/dev/stderr"
            exit 1
        }
        chosen[asked[a]] = 1
    }
    syntax = ENVIRON["SYNTAX"]
    mark = syntax == "att" ? "#" : ";"
    split(tolower(ENVIRON["SIZE"]), sides, "x")
    shape["@COLUMNS"] = sides[1]
    shape["@ROWS"] = sides[2]
    shape["@CONNECT"] = ENVIRON["CONNECT"]
    opening()
    for (n = 1; n <= count; n++) if (names[n] in chosen || track_of[names[n]] in chosen) skeleton(names[n])
}
