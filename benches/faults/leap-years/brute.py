import calendar
print(365 + calendar.isleap(int(input())))
