n, budget = map(int, input().split())
orders = [tuple(map(int, input().split())) for _ in range(n)]
print(sum(items >= 3 and (price + 7) * items <= budget for price, items in orders))
