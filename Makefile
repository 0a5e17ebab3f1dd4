PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
CARGO ?= cargo
TARGET := $(or $(CARGO_TARGET_DIR),target)
BINARY := $(TARGET)/release/connect4
VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
DIST := connect4-$(VERSION)-x86_64-linux
NATIVE := RUSTFLAGS="-C target-cpu=native" CARGO_TARGET_DIR=$(TARGET)/native
FUZZ_SECONDS ?= 60
NETWORK := standard
WEIGHTS_standard := data/ordering.bin
WEIGHTS_local := data/local-ordering.bin
WEIGHTS_guide := data/guide.bin
CHECKER := $(TARGET)/course/examples/exercise
QUIET_IF_BUILT = $(if $(wildcard $(1)),--quiet)
# The course's variables. Only the command line sets them: some systems have a NAME in the environment.
NAME :=
FILE := mine.asm
SYNTAX :=
DIR :=
SEED :=
SIZE := 7x6
CONNECT := 4
PROGRESS := .exercises-done
COURSE := exercise check debug show game play grade
$(foreach name,NAME FILE SYNTAX DIR SEED SIZE CONNECT PROGRESS,$(eval $(COURSE): export $(name) := $$($(name))))
OWN_FILE := $(filter command,$(origin FILE))
# The profile that `make install` builds. The C library's tests pass `dev`, and share the tests' build.
PROFILE := release
PACKAGES := --package connect4 --package connect4-base --package connect4-c

# Tools that the system lacks are unpacked here.
export TOOLS := $(abspath $(TARGET))/tools
export PATH := $(PATH):$(TOOLS)/bin
LINTERS := $(TARGET)/tools/linters
PYTEST := $(TARGET)/tools/pytest
MATURIN := $(TARGET)/tools/maturin
PYTHON_SOURCE := examples/bot.py scripts tools/gdb $(addprefix bindings/python/,python examples) $(wildcard bindings/python/benchmark*.py)

.PHONY: $(COURSE) checker
.PHONY: build run tui test test-python lint bench stress fuzz tune screenshot
.PHONY: install uninstall dist wheel clean help nasm

build: nasm ## Build the release binary (the default)
	@$(CARGO) build --release --locked

run: build ## Play at the prompt; pass flags with ARGS="--level hard"
	@$(BINARY) $(ARGS)

tui: build ## Play full-screen
	@$(BINARY) tui $(ARGS)

exercise: ## List the exercises, or write the skeletons in NAME to FILE (mine.asm)
	@tools/exercise/exercise.sh

check: checker ## Check your answers in FILE against the reference and the ABI
	@$(CHECKER) check

# With an example in the build, cargo shares it with the tests and `make play` instead of making another.
debug: $(if $(OWN_FILE),checker,nasm) ## Open the game in gdb, or with FILE your answer, on the board that it fails
	@scripts/need-tool.sh gdb gdb
ifdef OWN_FILE
	@$(CHECKER) debug
else
	@$(CARGO) build --locked --bin connect4 --example play
	@echo 'Try: break has_four, run, bt, board $$rdi. `help board` and `help fields` tell more.'
	@gdb -q -ix tools/gdb/init.gdb -x tools/gdb/commands.py --args $(TARGET)/debug/connect4 $(ARGS)
endif

show: checker ## Put the source of procedure NAME beside its instructions; SYNTAX=att for AT&T's
	@$(if $(OWN_FILE),,FILE=) $(CHECKER) show

game: checker ## Link your whole game in FILE as a program of its own
	@$(CHECKER) game

play: checker ## Play your own game in FILE, or ours with your procedures in it
	@GAME_WITH_ANSWERS='$(CARGO) run $(call QUIET_IF_BUILT,$(TARGET)/debug/examples/play) --locked --example play --' $(CHECKER) play $(ARGS)

grade: checker ## Grade each student's answers in DIR; ARGS=--json or --csv
	@$(CHECKER) grade $(ARGS)

checker: nasm
	@test -x $(CHECKER) || echo "Building the checker, which happens only once." >&2
	@$(CARGO) build $(call QUIET_IF_BUILT,$(CHECKER)) --locked --profile course --package connect4-exercise --example exercise

test: nasm ## Run the tests, fetching the tools that they need
	@scripts/need-tool.sh gdb gdb
	@scripts/need-tool.sh qemu-x86_64 qemu-user
	@scripts/need-tool.sh python3 python3
	@scripts/need-tool.sh g++ g++
	@scripts/need-tool.sh pkg-config pkg-config
	$(CARGO) test --locked $(PACKAGES) -- --include-ignored
	$(CARGO) test --locked --no-default-features --test library
	$(CARGO) test --locked --no-default-features --doc
	@$(MAKE) --no-print-directory test-python ARGS=

test-python: wheel $(PYTEST)/installed ## Build the wheel, and run only its tests; ARGS go to pytest
	$(CARGO) build --locked --bin connect4 --example play
	scripts/test-python.sh $(PYTEST) $(TARGET) $(ARGS)

$(PYTEST)/installed: bindings/python/tests/requirements.txt
	scripts/make-venv.sh $(PYTEST) --no-deps --requirement $<

lint: nasm $(LINTERS)/installed ## Check formatting, and run clippy, ruff and mypy
	@$(CARGO) fmt --version >/dev/null 2>&1 || rustup component add rustfmt
	@$(CARGO) clippy --version >/dev/null 2>&1 || rustup component add clippy
	$(CARGO) fmt --all --check
	rustfmt --edition 2024 --check fuzz/fuzz_targets/*.rs
	$(CARGO) clippy --locked --workspace --all-targets -- -D warnings
	$(CARGO) clippy --locked --no-default-features -- -D warnings
	$(LINTERS)/bin/ruff check --no-cache
	$(LINTERS)/bin/mypy --config-file bindings/python/pyproject.toml --strict --cache-dir $(LINTERS)/cache $(PYTHON_SOURCE)

$(LINTERS)/installed: scripts/lint-requirements.txt
	scripts/make-venv.sh $(LINTERS) --requirement $<

bench: nasm ## Time the solver beside connect-four-ai; ARGS="--help" lists the choices
	$(NATIVE) $(CARGO) bench --locked --bench rival -- $(ARGS)

stress: build wheel ## Play 100,000 games of each kind, run under valgrind, and try every way to install
	scripts/stress-python.sh $(TARGET)/wheels
	scripts/stress.sh $(BINARY)

fuzz: nasm ## Fuzz each parser for FUZZ_SECONDS; needs a C++ compiler
	scripts/fuzz.sh $(FUZZ_SECONDS)

tune: nasm ## Train the move ordering of 7x6 afresh, or with NETWORK=local or guide that of the other boards
	$(NATIVE) $(CARGO) run --profile bench --locked --example tuner -- $(NETWORK) $(WEIGHTS_$(NETWORK)) $(ARGS)

screenshot: build ## Remake docs/screenshot.png; needs tmux, Pillow and DejaVu Sans Mono
	scripts/screenshot.sh $(BINARY) docs/screenshot.png

install: nasm ## Install the program, manual, completions and C library under PREFIX
ifeq ($(PROFILE),dev)
	@$(CARGO) build --locked $(PACKAGES) --lib --bins --example play
else
	@$(CARGO) build --locked --release
	@$(CARGO) build --locked --profile library --package connect4-c
endif
	scripts/stage.sh $(TARGET)/$(PROFILE:dev=debug)/connect4 "$(DESTDIR)$(PREFIX)"
	DESTDIR="$(DESTDIR)" bindings/c/install.sh $(TARGET)/$(if $(PROFILE:dev=),library,debug)/libconnect4_c.a \
		$(VERSION) "$(PREFIX)" "$(LIBDIR)"

uninstall: ## Remove them again
	cd "$(DESTDIR)$(PREFIX)" && rm -f bin/connect4 share/man/man1/connect4.1 share/man/man1/connect4-*.1 \
		share/bash-completion/completions/connect4 share/zsh/site-functions/_connect4 \
		share/fish/vendor_completions.d/connect4.fish include/connect4.h
	rm -f "$(DESTDIR)$(LIBDIR)"/libconnect4.a "$(DESTDIR)$(LIBDIR)"/libconnect4.so* "$(DESTDIR)$(LIBDIR)"/pkgconfig/connect4.pc

# Linked statically, so that it does not depend on the C library of the machine that built it.
dist: nasm ## Make a tarball in target/dist for people with neither Rust nor NASM
	RUSTFLAGS="-C target-feature=+crt-static -C strip=symbols" \
		$(CARGO) build --release --locked --target x86_64-unknown-linux-gnu
	rm -rf $(TARGET)/dist
	scripts/stage.sh $(TARGET)/x86_64-unknown-linux-gnu/release/connect4 $(TARGET)/dist/$(DIST)
	cp -r README.md LICENSE docs $(TARGET)/dist/$(DIST)
	install -D examples/bot.py $(TARGET)/dist/$(DIST)/examples/bot.py
	tar -C $(TARGET)/dist -czf $(TARGET)/dist/$(DIST).tar.gz $(DIST)
	@echo "Made $(TARGET)/dist/$(DIST).tar.gz"

# glibc ends a thread with the unwinder of libgcc_s, and the one that zig would embed crashes beside it.
wheel: nasm $(MATURIN)/installed ## Make the Python wheel and source archive, in target/wheels
	rm -rf $(TARGET)/wheels
	PATH="$(abspath $(MATURIN))/bin:$$PATH" \
		maturin build -m bindings/python/Cargo.toml --profile library --locked --zig --compatibility manylinux2014 \
		-- -C link-arg="$$(cc -print-file-name=libgcc_s.so.1)"
	$(MATURIN)/bin/maturin sdist -m bindings/python/Cargo.toml

$(MATURIN)/installed: scripts/wheel-requirements.txt
	scripts/make-venv.sh $(MATURIN) --requirement $<

clean: ## Remove everything that was built or fetched
	rm -rf $(TARGET) fuzz/target

help: ## List these targets
	@sed -n 's/^\([a-z]*\):.*## /\1|/p' Makefile | awk -F'|' '{ printf "make %-11s %s\n", $$1, $$2 }'

nasm:
	@scripts/need-tool.sh "$${NASM:-nasm}" nasm
