"""The world as a graph of rooms, and the rules that it shares with the simulators."""
