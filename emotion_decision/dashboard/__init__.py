"""Shows, records and replays a robot through its public topics."""
