"""Le programme demande des prix, jusqu'à ce qu'on tape 0. Il affiche leur total et le plus cher."""

total = 0
plus_cher = 0
prix = int(input("Prix ? "))
while prix != 0:
    total = total + prix
    if prix > plus_cher:
        plus_cher = prix
    prix = int(input("Prix ? "))
print("Total :", total)
print("Le plus cher :", plus_cher)
