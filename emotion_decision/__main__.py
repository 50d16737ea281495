from emotion_decision.cli import main

main(prog_name="emotion-decision")
