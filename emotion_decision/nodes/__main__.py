from emotion_decision.nodes.running import main

main()
