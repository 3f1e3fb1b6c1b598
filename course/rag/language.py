"""Is this English? The default embedder, reranker and judge read nothing else."""

import re
from functools import lru_cache

from course.rag.bm25 import STOP_WORDS, UNSPACED

# Common small words of other Latin-script languages that are not also English words.
_FOREIGN = frozenset(
    re.findall(
        r"\w+",
        """der das und ist nicht ein eine ich wie für mit auf werden sie kann zu von wird
        le les une est pour dans que qui je pas vous sont du au quel quelle et
        el los las una por para del cómo qué se es puedo en la de
        il che di della sono gli não uma em são het een van niet ik zijn
        och att är det på og ikke jest nie się jak ve bir için yang dan và của là""",
    )
)


@lru_cache(maxsize=1000)  # the same pages are weighed for each reader
def is_english(text: str) -> bool:
    """Weigh the English small words in a text against the signs of another language.

    A text with no sign either way, such as a product code, counts as English.

    >>> is_english("Where is the Café de la Gare?"), is_english("Wie lange ist die Frist?")
    (True, False)
    """
    text = text.lower()
    words = re.findall(r"[^\W\d_]+", re.sub(f"[{UNSPACED}]", " ", text))
    if text.isascii() and _FOREIGN.isdisjoint(words):  # the usual case, with nothing to weigh
        return True
    english = sum(word in STOP_WORDS for word in words)
    other_script = sum(word[0] > "\u036f" and len(word) > 1 for word in words)
    unspaced = len(re.findall(f"[{UNSPACED}]", text)) / 2  # about two characters to a word
    return english >= sum(word in _FOREIGN for word in words) + other_script + unspaced


def is_foreign(text: str) -> bool:
    """Clearly not English. One word that may be foreign, or one Greek letter, is not enough.

    >>> [is_foreign(text) for text in ["van hire", "μm", "RJ-480价格", "Wie lang ist die Frist?"]]
    [False, False, True, True]
    """
    other_script = re.search(rf"[{UNSPACED}]|[^\W\d\x00-\u036f\u1e00-\u1eff]{{2}}", text)
    small_words = _FOREIGN.intersection(re.findall(r"\w+", text.lower()))
    return bool(other_script or len(small_words) > 1) and not is_english(text)


def is_unspaced(text: str) -> bool:
    """Whether it has any Chinese, or another script that is written without spaces."""
    return bool(re.search(f"[{UNSPACED}]", text))


def in_english(passage: str, *sentences: str) -> bool:
    """Whether English models can read a passage and these sentences, such as its question.

    A sentence is too short to weigh, so it gets the benefit of the doubt.

    >>> in_english("We hire out vans.", "van hire cost"), in_english("We do.", "退货期")
    (True, False)
    """
    return is_english(passage) and not any(map(is_foreign, sentences))
