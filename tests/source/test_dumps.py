import gzip
import json

import pytest

from guardian_rte import json_records
from guardian_rte.errors import Failure
from guardian_rte.source.dumps import Found, Skipped, read_dumps
from tests.fiction import result

RESULTS = [result(n, byline="Zoë “Z” O’Quill") for n in range(3)]
LINES = "\n".join(json.dumps(r, ensure_ascii=False) for r in RESULTS)


def reply(results):
    return {"response": {"status": "ok", "results": results}}


def read(*paths):
    items = list(read_dumps(paths))
    return [i.result for i in items if isinstance(i, Found)], [i for i in items if isinstance(i, Skipped)]


@pytest.fixture(params=[7, 1 << 20], ids=["small chunks", "one chunk"])
def save(tmp_path, monkeypatch, request):
    monkeypatch.setattr(json_records, "_CHUNK", request.param)

    def save(content, name="dump.json"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    "content",
    [
        LINES,
        "\ufeff" + LINES.replace("\n", "\r\n\r\n  ") + "\r\n",
        LINES.replace("\n", "\n\ufeff"),
        LINES.encode("utf-16"),
        gzip.compress(LINES.encode("utf-8-sig")),
        json.dumps(RESULTS),
        json.dumps(RESULTS, indent=4),
        json.dumps(reply(RESULTS), indent=2),
        json.dumps(reply(RESULTS)["response"]),
        json.dumps([reply(RESULTS[:2]), reply([]), reply(RESULTS[2:])]),
        json.dumps([RESULTS[:1], RESULTS[1:]]),
        "".join(json.dumps({"response": {"status": "ok", "content": r}}, indent=1) for r in RESULTS),
    ],
    ids=range(12),
)
def test_dumps_as_people_save_them_read_like_clean_ones(save, content):
    assert read(save(content)) == (RESULTS, [])


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (b'{"id": "cut', "not valid JSON"),
        (b"<html>502</html>", "not valid JSON"),
        (b'{"webTitle": "caf\xe9"}', "not UTF-8"),
        (b'{"a":' * 100_000, "nested too deeply"),
    ],
    ids=range(4),
)
def test_a_bad_line_is_named_and_the_rest_are_read(save, bad, cause):
    first, *rest = LINES.encode().split(b"\n")
    path = save(b"\n".join([first, bad, *rest]))
    found, [skipped] = read(path)
    assert found == RESULTS
    assert (skipped.place, skipped.damaged) == (f"{path}:2", True)
    assert cause in skipped.cause


def test_a_bad_item_of_an_indented_list_costs_only_itself(save):
    found, [skipped] = read(save(json.dumps(RESULTS, indent=2).replace('"fictional/boats-1"', "oops")))
    assert found == [RESULTS[0], RESULTS[2]]
    assert "line 22" in skipped.cause


@pytest.mark.parametrize("content", [json.dumps(RESULTS)[:-1], gzip.compress(LINES.encode())[:-20]], ids=range(2))
def test_a_file_that_was_cut_short_is_reported(save, content):
    _, skipped = read(save(content))
    assert {item.damaged for item in skipped} == {True}


def test_a_record_past_the_limit_is_refused_and_the_next_is_read(save, monkeypatch):
    monkeypatch.setattr(json_records, "MAX_RECORD_CHARACTERS", 10_000)
    found, [skipped] = read(save(gzip.compress(f'{{"id": "{"x" * 1_100_000}"}}\n{LINES}'.encode())))
    assert found == RESULTS
    assert "over 10,000 characters" in skipped.cause


def test_error_replies_and_stray_files_are_named_but_are_not_damage(save, tmp_path):
    save(LINES, "b.JSONL")
    save('{"message": "API rate limit exceeded"}', "a.json")
    save('{"name": "scraper"}', "package.json")
    save(b"\x00\x05", "._b.jsonl")
    save("notes", "notes.txt")
    found, skipped = read(tmp_path)
    assert found == RESULTS
    assert [item.place.removeprefix(f"{tmp_path}/") for item in skipped] == ["a.json:1", "notes.txt", "package.json:1"]
    assert not any(item.damaged for item in skipped)


def test_a_wrong_path_is_refused_before_anything_is_read(save, tmp_path):
    with pytest.raises(Failure, match="absent does not exist"):
        next(read_dumps([save(LINES), tmp_path / "absent"]))


def test_real_dumps_are_read_whole(real_data):
    found, skipped = read(real_data / "guardian/dumps", real_data / "guardian/replies")
    assert len(found) > 300
    assert {item.cause.partition(",")[0] for item in skipped} == {"an error reply"}


def test_what_comes_before_the_cut_in_a_gzip_file_is_read(save):
    found, skipped = read(save(gzip.compress("\n".join(json.dumps(result(n)) for n in range(500)).encode())[:-20]))
    assert len(found) > 470
    assert "cannot be read from here on" in skipped[-1].cause
