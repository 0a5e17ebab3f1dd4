# What `make debug` tells gdb before it loads the program.
set disassembly-flavor intel
set width unlimited
# The program asks for Rust's pretty-printers, which only rust-gdb can find.
set auto-load python-scripts off
