"""The files that users write and keep, read so that every fault names its place."""
