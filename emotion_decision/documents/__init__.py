"""The YAML files that users write, read so that every fault names its file, line and key."""
