"""The words that the synthetic voices say: the calls, words that sound like them, and others."""

from __future__ import annotations

from difflib import SequenceMatcher
from functools import cache
from pathlib import Path
from random import Random

from companion.voice.spectrum import CALLS, WORDS

DICTIONARY = Path("/usr/share/pocketsphinx/model/en-us/cmudict-en-us.dict")
VOWELS = dict(
    zip(
        ["AA", "AE", "AH", "AO", "AW", "AY", "EH", "ER", "EY", "IH", "IY", "OW", "OY", "UH", "UW"],
        ["ɑː", "æ", "ʌ", "ɔː", "aʊ", "aɪ", "ɛ", "ɜː", "eɪ", "ɪ", "iː", "oʊ", "ɔɪ", "ʊ", "uː"],
        strict=True,
    )
)
DIGRAPHS = {"CH": "tʃ", "DH": "ð", "HH": "h", "JH": "dʒ", "NG": "ŋ", "SH": "ʃ", "TH": "θ", "ZH": "ʒ"}
CONSONANTS = {each: each.lower() for each in "BDFKLMNPSTVWZ"} | DIGRAPHS | {"G": "ɡ", "R": "ɹ", "Y": "j"}
PHONES = [*VOWELS, *CONSONANTS]
EVERYDAY = """high hi low hello hair hour our hiya why lawyer layer later lighter lover loser louder over older
fire wire tire liar buyer flyer dryer prior desire require mower grower power flower tower lord law though know"""
RHYMES = """fire wire tire liar buyer dire prior pyre sire choir shire dryer flyer slower slower slower blower grower
mower sower rower goer thrower lawyer fire liar lover hello lore loner loader lowest lowly hiker hyper hider
here hair"""
"""One sound apart from a call. Every voice says these far more often than chance would have it."""
STAND_INS = ("up", "down")
"""The net learns these as it learns the calls, from synthetic voices alone. Hundreds of real speakers can test them."""
LEARNT = (*WORDS, *STAND_INS)
LIKE_STAND_INS = "cup pup app off us of hup but hop at town gown dawn done dan doubt now noun den drown dime"
ACCENTS = {
    "higher": "hˈaɪɚ hˈaɪə hˈaɪjɚ hˈaɪjə hˈaɪɐ hˈɑːɪə hˈaɪɜː hˈaɪəɹ hˈaɪɚ hˈaɪə",
    "lower": "lˈoʊɚ lˈəʊə lˈoʊwɚ lˈəʊwə lˈəʊɐ lˈoʊə lˈoʊɜː lˈoʊəɹ lˈoʊɚ lˈəʊə",
}
"""Ways to say each call, the commonest twice."""
LIKE_MOVES = """past path pat pants pause pace pads cats gas mass class glass grass fast last cash plus bus boss
back bang blank thank thanks tank rank drank drink bag band ban sank bunk pink bark black banker
eagle evil people legal sequel equip easel eager ankle uncle equally"""
PHRASES = """pass the beer, pass me that, pass it here, you can pass them round, did she pass the test, pass me a card,
the bank is shut, bank holiday, a bank card, on the river bank, go to the bank, bank on it,
equal parts, they are all equal, equal to that, an equal share, is it equal or not"""
"""In running talk these words are no moves."""
Phones = tuple[str, ...]


@cache
def dictionary() -> dict[str, Phones]:
    lines = map(str.split, DICTIONARY.read_text(encoding="utf-8").splitlines())
    return {word: tuple(phones) for word, *phones in lines if word.replace("'", "").isalpha()}


def phones_of(text: str) -> Phones:
    return tuple(phone for word in text.lower().split() for phone in dictionary().get(word, ()))


def ipa(text: str, *, british: bool) -> str:
    """Each word is stressed on its first syllable, as the calls are."""
    words = []
    for phones in filter(None, map(phones_of, text.split())):
        weak = {"AH": "ə", "ER": "ə" if british else "ɚ"}
        first = next((place for place, phone in enumerate(phones) if phone in VOWELS), 0)
        sounds = (VOWELS | CONSONANTS | {"OW": "əʊ" if british else "oʊ"}).copy()
        later = [(sounds | weak)[phone] for phone in phones[first + 1 :]]
        words.append("".join([*(sounds[phone] for phone in phones[:first]), "ˈ", sounds[phones[first]], *later]))
    return " ".join(words).replace("æs", "ɑːs" if british else "æs")


@cache
def sound_alikes() -> list[str]:
    """A word with a whole call in it, such as "hired", is left out."""
    calls, found = [phones_of(word) for word in CALLS], {}
    for word, phones in dictionary().items():
        shares_a_vowel = len(phones) <= 5 and {"AY", "OW", "ER"} & set(phones)
        if shares_a_vowel and not any(" ".join(call) in " ".join(phones) for call in calls):
            found[phones] = max(SequenceMatcher(None, call, phones).ratio() for call in calls), word
    # "Eye-er" and "low-uh" are how many people say the calls.
    ranked = [word for phones, (_, word) in sorted(found.items(), key=lambda each: -each[1][0]) if not _slurred(phones)]
    return ranked[:250] * 2 + ranked[250:900] + EVERYDAY.split() * 12


def _slurred(phones: Phones) -> bool:
    said = " ".join(phones)
    return said in ("AY ER", "HH AY R", "HH AY AH", "HH AY Y AH", "HH AY AH R", "L OW AH", "L OW W ER", "L OW W AH")


def script(rng: Random, common: list[str]) -> list[str]:
    """Gives sixteen words to say: the ones to be learnt, and nearly as many that must not be taken for them."""
    others = (RHYMES.split(), RHYMES.split(), sound_alikes(), sound_alikes(), LIKE_MOVES.split(), common)
    return [*CALLS, *LEARNT, *map(rng.choice, others), rng.choice((LIKE_MOVES + " " + LIKE_STAND_INS).split())]
