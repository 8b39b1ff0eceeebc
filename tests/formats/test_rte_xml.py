import pytest
from hypothesis import given
from hypothesis import strategies as st

from guardian_rte.errors import Failure
from guardian_rte.formats.rte_xml import RtePair, read, write
from guardian_rte.text.characters import clean

MARKUP = st.sampled_from(["<t>", "</pair>", "&amp;", "]]>", "<!--", "\n", "\r", '"', " "])
TEXT = st.lists(st.text(st.characters()).map(clean) | MARKUP).map("".join).map(str.strip)


@given(
    st.lists(
        st.builds(
            RtePair, st.integers().map(str), st.booleans(), TEXT, TEXT, st.none() | st.just("a&b"), st.booleans()
        ),
        max_size=5,
    )
)
def test_any_cleaned_text_survives_the_round_trip(tmp_path_factory, pairs):
    path = tmp_path_factory.getbasetemp() / "round-trip.xml"
    write(path, pairs)
    assert list(read(path)) == pairs


def test_the_form_is_rte_1_with_no_padding(tmp_path):
    write(tmp_path / "pairs.xml", [RtePair("1", True, "Café & co.", "A <b> café")])
    assert (tmp_path / "pairs.xml").read_text(encoding="utf-8").splitlines()[1:] == [
        "<entailment-corpus>",
        '  <pair id="1" value="TRUE"><t>Café &amp; co.</t><h>A &lt;b&gt; café</h></pair>',
        "</entailment-corpus>",
    ]


def test_a_broken_file_is_named_with_its_line(tmp_path):
    (tmp_path / "cut.xml").write_text("<entailment-corpus>\n<pair></t>")
    with pytest.raises(Failure, match=r"cut\.xml:2"):
        list(read(tmp_path / "cut.xml"))


def test_later_challenges_and_padding_are_read_and_no_entity_is_expanded(tmp_path):
    (tmp_path / "secret").write_text("private")
    (tmp_path / "rte3.xml").write_text(
        f"""<!DOCTYPE entailment-corpus SYSTEM "rte.dtd" [<!ENTITY x SYSTEM "{tmp_path}/secret">]>
        <entailment-corpus><pair id="7" entailment="YES" task="IE"><t>
          A text.
        </t><h>A &x; claim.</h></pair><pair id="8" entailment="UNKNOWN"><t>a</t><h>b</h></pair></entailment-corpus>"""
    )
    first, second = read(tmp_path / "rte3.xml")
    assert (first.id, first.label, first.text, second.label) == ("7", True, "A text.", False)
    assert "private" not in first.hypothesis
