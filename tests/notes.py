"""Short texts on a few subjects, and a way to lay them out as a workspace."""

CATS = "Cats purr when they are stroked. A hungry kitten chases mice around the barn at night."
KITTENS = "The kitten was chasing a mouse in the barn. Hungry cats hunt at night and purr by day."
BREAD = "Knead the dough with flour, yeast and salt. Bake the loaf in a hot oven until it is brown."
CAKE = "Sift the flour, add salt and sugar, and bake in a hot oven. The cake should be brown."
STARS = "Astronomers point telescopes at distant galaxies to measure how the universe expands."


def write(folder, files):
    """Create `files`, a mapping of relative paths to text or bytes. Gives the folder."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def made_up_word(number):
    return "zo" + "".join("bdgklmnprv"[int(digit)] + "a" for digit in str(number))
