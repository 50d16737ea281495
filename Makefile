# Each target first installs what it needs into .venv. Nothing outside that folder is changed.
VENV := .venv
PORT := 8642
BIN = $(abspath $(VENV))/bin
READY = $(VENV)/.ready

.PHONY: demo test lint bench clean

demo: $(READY)
	$(BIN)/python -m emotion_decision sim --dashboard $(PORT) $(ARGS)

test: lint
ifdef ARGS
	$(BIN)/python -m pytest $(ARGS)
else
	$(BIN)/python -m pytest --numprocesses 3 --dist worksteal --ignore test/test_gazebo.py
	@# Gazebo has the machine to itself. Status 5 is that of a module that was skipped.
	$(BIN)/python -m pytest test/test_gazebo.py || [ $$? = 5 ]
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
