# rules: couleurs=["A","B","C","D","E","F"]; longueur=4; doublons=true; coups=10
import itertools
import random
import tkinter as tk

PIONS = "ABCDEF"


class Robot:
    def __init__(self):
        self.candidats = [list(c) for c in itertools.product(PIONS, repeat=4)]

    def conseiller(self):
        return random.choice(self.candidats)


class Plateau(tk.Tk):
    def __init__(self):
        super().__init__()
        self.robot = Robot()
        tk.Button(self, text="Conseil", command=self.souffler).pack()
        self.secret = [random.choice(PIONS) for _ in range(4)]

    def souffler(self):
        print(self.robot.conseiller())


if __name__ == "__main__":
    Plateau().mainloop()
