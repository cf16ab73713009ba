from hypothesis import given
from hypothesis import strategies as st

from companion.text.search import Query
from companion.text.words import loose

text = st.text("aeésSßÉłŁLİiıΣςσЖж'’`\"“-–♠½한\u0301\xa0 \n%_", max_size=12)


@given(st.lists(text, max_size=5), text.map(lambda typed: typed[:4]))
def test_many_texts_match_as_each_would_by_itself(texts, typed):
    words = loose(typed).split()
    each = [n for n, one in enumerate(texts) if all(word in loose(one) for word in words)]
    assert Query(typed).among(texts) == each


@given(text, text.map(lambda typed: typed[:3]))
def test_a_short_text_is_its_own_excerpt(one, typed):
    assert "".join(piece.text for piece in Query(typed).excerpt(one)) == " ".join(one.split())


def test_an_excerpt_marks_the_words_as_they_were_written():
    pieces = Query("o'dell STRASSE").excerpt("fill " * 99 + "O’Déll of the Straße " + "on " * 99)
    assert [piece.text for piece in pieces if piece.found] == ["O’Déll", "Straße"]
    shown = "".join(piece.text for piece in pieces)
    assert (shown[:5], shown[-1], len(shown)) == ("…fill", "…", 142)
