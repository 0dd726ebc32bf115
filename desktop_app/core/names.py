"""Names for fighters who are made at random."""

from random import Random

_HEADS = "Al Ash Bal Ber Bran Cad Cor Dun Ed El Ger God Hal Har Leo Mor Os Rad Sig Tor Ul Wil"
_TAILS = "ard bert dan dric frid gar helm mar mund nor ric stan ulf ward win"


def random_name(random: Random) -> str:
    return random.choice(_HEADS.split()) + random.choice(_TAILS.split())
