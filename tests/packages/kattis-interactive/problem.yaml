name: Echo
validation: custom interactive
