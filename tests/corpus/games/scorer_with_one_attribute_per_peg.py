# rules: couleurs=["A","B","C","D","E","F"]; longueur=4; doublons=true; coups=10
PIONS = "ABCDEF"


class Rangee:
    def __init__(self, pions):
        self.__a, self.__b, self.__c, self.__d = pions[0], pions[1], pions[2], pions[3]

    def noter(self, code):
        miens = [self.__a, self.__b, self.__c, self.__d]
        bien_places = sum(x == y for x, y in zip(miens, code))
        mal_places = sum(min(miens.count(p), code.count(p)) for p in PIONS) - bien_places
        return bien_places, mal_places


if __name__ == "__main__":
    print(Rangee("ABCD").noter("ABDC"))
