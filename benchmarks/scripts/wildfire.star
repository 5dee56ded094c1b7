# A fire spell spreads over a grid: whole numbers, nested lists, tuples and while loops.

SIZE = 7
STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]

def inside(x, y):
    return x >= 0 and x < SIZE and y >= 0 and y < SIZE

def go():
    fuel = [[(x * 3 + y * 5) % 4 + 1 for x in range(SIZE)] for y in range(SIZE)]
    burning = [(3, 3)]
    seen = {(3, 3): True}
    turns = 0
    while burning:
        turns += 1
        x, y = burning.pop(0)
        gust = roll("d6")
        for dx, dy in STEPS:
            nx, ny = x + dx, y + dy
            if inside(nx, ny) and (nx, ny) not in seen and fuel[ny][nx] + gust >= 6:
                seen[(nx, ny)] = True
                burning.append((nx, ny))
        fuel[y][x] = 0
    left = 0
    for row in fuel:
        for amount in row:
            left += amount
    return {"burnt": turns, "left": left}

experiment(go)
