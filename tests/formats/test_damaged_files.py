"""A damaged or outsized file is read or refused with an InputError. It never crashes or hangs."""

import io
import random
import subprocess
import sys
import zipfile
from contextlib import suppress

import pytest

from ecscript import InputError
from tests import readers
from tests.helpers import ROOT

MARKS = [*b"\x00\xff\r\n\t \"',;:-#*&<>[]{}()!@.\\/=^_~"]
WORDS = [
    b"\xef\xbb\xbf",
    b"\\ud800",
    b"1e999",
    b"null",
    b"[[",
    b"/*",
    b"</Text>",
    b"&#0;",
    b"9" * 5000,
]


def mutated(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        at, other = (chance.randrange(len(data) + 1) for _ in range(2))
        data[at : at + chance.choice([0, 1, 12])] = chance.choice(
            [b"", bytes([chance.choice(MARKS)]), chance.choice(WORDS), data[other : other + 30]]
        )
    return bytes(data)


def repacked(docx, change):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(docx)) as old, zipfile.ZipFile(out, "w", 8) as new:
        for name in old.namelist():
            new.writestr(
                name, change(old.read(name)) if name == "word/document.xml" else old.read(name)
            )
    return out.getvalue()


@pytest.mark.parametrize("name", readers.READERS)
def test_fuzzing(name, rounds=100):
    sound, chance = readers.sample(name), random.Random(name)
    assert readers.read(name, sound)
    refused = 0
    for number in range(rounds // 4 if name.endswith("docx") else rounds):
        inside = name.endswith("docx") and number % 2
        data = (
            repacked(sound, lambda xml: mutated(xml, chance)) if inside else mutated(sound, chance)
        )
        try:
            readers.read(name, data)
        except InputError:
            refused += 1
    assert refused


def test_half_an_emoji_is_no_error():
    (row,) = readers.read("corpus.jsonl", b'{"sentences": ["We won \\ud83d"]}')
    assert row.text == "We won ?"


def test_odd_but_valid_utf8_is_not_taken_for_windows_1252():
    assert "â" not in readers.read("play.txt", "It was\u200b over.".encode()).text


def outsized():
    deep, docx = 200_000, readers.sample("play.docx")
    laughs = b"".join(b'<!ENTITY e%d "%s">' % (n + 1, b"&e%d;" % n * 10) for n in range(9))
    yield "play.fdx", b'<!DOCTYPE a [<!ENTITY e0 "ha">%s]><FinalDraft>&e9;</FinalDraft>' % laughs
    yield "play.docx", repacked(docx, lambda xml: xml + b" " * 160_000_000)
    yield (
        "play.docx",
        repacked(docx, lambda xml: xml.replace(b"<w:body>", b"<w:body>" + b"<w:sdt>" * deep)),
    )
    for name in readers.READERS:
        yield name, b"a" * 50_000_001
    yield "corpus.jsonl", b'{"text": %s}' % (b"[" * deep + b"]" * deep)
    for name in ("brief.yaml", "plan.yaml"):
        yield name, b"premise: " + b"[" * deep
        yield name, b"a: &a [x, x]\nb: &b [*a, *a]\n"
    yield "briefs.csv", b'premise,arc\n"' + b"a" * 5_000_000
    yield "briefs.csv", b"premise,arc\n" + b"a,icarus\n" * 100_001


def awkward():
    nested = b"<Paragraph><DualDialogue>" * 50_000 + b"</DualDialogue></Paragraph>" * 50_000
    yield "play.fdx", b"<FinalDraft><Content>%s</Content></FinalDraft>" % nested
    yield "briefs.jsonl", b'{"premise": %s}' % (b"[" * 50_000 + b"]" * 50_000)
    for mark in (b"[[", b"/*", b"*", b"_", b"(", b"> ", b"A.", b" "):
        for name in ("play.fountain", "play.txt", "play.md"):
            yield name, b"It is a test. " + mark * 20_000 + b" And it ends."


def try_them():
    for name, data in outsized():
        with pytest.raises(InputError):
            readers.read(name, data)
    for name, data in awkward():
        with suppress(InputError):
            readers.read(name, data)


@pytest.mark.skipif(sys.platform != "linux", reason="caps a process as Linux does")
def test_the_limits_hold_under_a_cap_on_memory_and_time():
    code = (
        "import resource as r; from tests.formats import test_damaged_files as t;"
        "r.setrlimit(r.RLIMIT_DATA, (1500 * 2**20,) * 2); r.setrlimit(r.RLIMIT_CPU, (90, 90));"
        "t.try_them()"
    )
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
