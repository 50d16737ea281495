# Each target first installs what it needs into .venv. Nothing outside that folder is changed.
VENV := .venv
PORT := 8642
BIN = $(abspath $(VENV))/bin
READY = $(VENV)/.ready
# A test that hangs, even in C++, fails with its stack.
PYTEST = $(BIN)/python -m pytest -o faulthandler_timeout=400 -o faulthandler_exit_on_timeout=true

.PHONY: demo test lint bench clean

demo: $(READY)
	$(BIN)/python -m emotion_decision sim --dashboard $(PORT) $(ARGS)

test: lint
ifdef ARGS
	$(PYTEST) $(ARGS)
else
	$(PYTEST) --numprocesses 3 --dist worksteal --ignore test/test_gazebo.py
	@# Gazebo has the machine to itself. Status 5 is that of a module that was skipped.
	$(PYTEST) test/test_gazebo.py || [ $$? = 5 ]
endif

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/python -m mypy
	$(BIN)/lint-imports --no-logo

bench: $(READY)
	$(BIN)/python -m emotion_decision bench $(ARGS)

clean:
	rm -rf $(VENV)

$(READY): setup.py scripts/make-environment
	scripts/make-environment $(VENV)
	touch $@
