"""Builds XQF files of any version, so that the tests need no one else's."""

import struct

START = [0, 10, 20, 30, 40, 50, 60, 70, 80, 12, 72, 3, 23, 43, 63, 83]
START += [89 - point for point in START]
KEY_STREAM = b"[(C) Copyright Mr. Dong Shiwei.]"


def point(name):
    return 10 * (ord(name[0]) - ord("a")) + int(name[1])


def build_xqf(entries, *, version=10, points=START, title="", result=0, opening_comment="", encoding="gbk"):
    """`entries` are (move, has continuation, has alternative, comment), in the file's order."""
    header = bytearray(1024)
    header[:3] = b"XQ" + bytes([version])
    piece_key = from_key = to_key = comment_key = 0
    stream = bytes(32)
    if version > 10:
        mask, ors, keys = 0xA5, (0x11, 0x52, 0x08, 0x44), (0x37, 0x9B, 0x4D, 0xE1)
        header[3], header[8:16] = mask, bytes(ors + keys)
        piece_key = (54 * keys[1] ** 2 + 221) * keys[1] % 256
        from_key = (54 * keys[2] ** 2 + 221) * piece_key % 256
        to_key = (54 * keys[3] ** 2 + 221) * from_key % 256
        comment_key = (256 * keys[0] + keys[1]) % 32000 + 767
        stream = bytes(byte & (ors[at % 4] | keys[at % 4] & mask) for at, byte in enumerate(KEY_STREAM))
    shift = piece_key + 1 if version >= 12 else 0
    header[16:48] = bytes((points[(at + shift) % 32] + piece_key) % 256 for at in range(32))
    header[51] = result
    encoded_title = title.encode(encoding)
    header[80 : 81 + len(encoded_title)] = bytes([len(encoded_title)]) + encoded_title

    body = bytearray()
    for move, continues, branches, comment in [("a0a0", bool(entries), False, opening_comment), *entries]:
        text = comment.encode(encoding)
        flags = (
            0xF0 * continues | 0x0F * branches if version <= 10 else continues << 7 | branches << 6 | bool(text) << 5
        )
        body += bytes([(point(move) + 24 + from_key) % 256, (point(move[2:]) + 32 + to_key) % 256, flags, 0])
        if text or version <= 10:
            body += struct.pack("<I", len(text) + comment_key) + text
    return bytes(header) + bytes((byte + stream[at % 32]) % 256 for at, byte in enumerate(body))


def line(*moves):
    """The entries of a game without variations or comments."""
    return [(move, number < len(moves), False, "") for number, move in enumerate(moves, 1)]
