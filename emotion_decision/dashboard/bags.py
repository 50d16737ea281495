"""Reads the messages of MCAP files, up to wherever they were cut."""

import io
import re
import struct
import zlib
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import lz4.frame
import zstandard
from mcap.data_stream import ReadDataStream
from mcap.exceptions import InvalidMagic
from mcap.opcode import Opcode
from mcap.records import Channel, Chunk, DataEnd, Message
from mcap.stream_reader import StreamReader

from emotion_decision.errors import InputError

MOST_CHUNK_BYTES = 256 * 1024 * 1024
_RECORD = struct.Struct("<BQ")
_MESSAGE_HEADER_BYTES = 22
_OPENERS: dict[str, Any] = {"": nullcontext, "lz4": lz4.frame.open, "zstd": zstandard.open}


def bag_files(source: Path) -> list[Path]:
    """Return the file itself, or those in a folder that `ros2 bag record` has made."""
    if not source.is_dir():
        return [source]
    files = sorted(
        source.glob("*.mcap"), key=lambda path: [*map(int, re.findall(r"[0-9]+", path.name))]
    )
    if not files:
        raise InputError(f"{source}: holds no .mcap file; 'ros2 bag convert' can make one")
    return files


class Bag:
    def __init__(self, files: list[Path]) -> None:
        self.cut_short = False
        self._files = files

    def messages(self, wanted: Callable[[str], bool]) -> Iterator[tuple[str, bytes]]:
        for path in self._files:
            try:
                with path.open("rb") as file:
                    yield from _messages(file, wanted)
            except OSError as error:
                raise InputError(f"{path}: {error.strerror}") from None
            except InvalidMagic:
                raise InputError(f"{path}: not an MCAP recording") from None
            except Exception:  # each decompressor has errors of its own for a damaged end
                self.cut_short = True


def _messages(
    file: io.BufferedReader, wanted: Callable[[str], bool]
) -> Iterator[tuple[str, bytes]]:
    topics: dict[int, str] = {}

    def note(channel: Channel) -> None:
        if wanted(channel.topic) and channel.message_encoding == "cdr":
            topics[channel.id] = channel.topic

    for record in StreamReader(file, emit_chunks=True, record_size_limit=MOST_CHUNK_BYTES).records:
        if isinstance(record, DataEnd):
            return
        if isinstance(record, Channel):
            note(record)
        elif isinstance(record, Message) and record.channel_id in topics:
            yield topics[record.channel_id], record.data
        elif isinstance(record, Chunk):
            # The library's own reader of chunks would take half a minute over a day's messages.
            data, start = _unpacked(record), 0
            while start < len(data):
                opcode, length = _RECORD.unpack_from(data, start)
                body, start = start + _RECORD.size, start + _RECORD.size + length
                if not length or start > len(data):
                    raise ValueError("the record is damaged")
                if opcode == Opcode.MESSAGE:
                    if topic := topics.get(data[body] | data[body + 1] << 8):
                        yield topic, data[body + _MESSAGE_HEADER_BYTES : start]
                elif opcode == Opcode.CHANNEL:
                    note(Channel.read(ReadDataStream(io.BytesIO(data[body:start]))))


def _unpacked(chunk: Chunk) -> bytes:
    """The library's own would believe a small chunk that unpacks to more than memory holds."""
    with _OPENERS[chunk.compression](io.BytesIO(chunk.data)) as stream:
        data = bytes(stream.read(min(chunk.uncompressed_size, MOST_CHUNK_BYTES)))
    if len(data) != chunk.uncompressed_size or chunk.uncompressed_crc not in (0, zlib.crc32(data)):
        raise ValueError("the chunk is damaged, or too large")
    return data
