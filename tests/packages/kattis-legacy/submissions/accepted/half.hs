main = interact (\s -> "HALF " ++ show (read s / 2))
