"""Names for fighters who are made at random."""

from random import Random

from desktop_app.core.sheet import Pronoun

_HEADS = "Al Ash Bal Ber Bran Cad Cor Dun Ed El Ger God Hal Har Leo Mor Os Rad Sig Tor Ul Wil"
_TAILS = "ard bert dan dric frid gar helm mar mund nor ric stan ulf ward win"
_HER_TAILS = "a da gyth hild ina ith run swith trud wen wyn"


def random_name(random: Random, pronoun: Pronoun = Pronoun.HE) -> str:
    tails = _HER_TAILS if pronoun is Pronoun.SHE else _TAILS
    return random.choice(_HEADS.split()) + random.choice(tails.split())
