from crokinole.cli import main

# A worker process imports this module again, and must not start a second game.
if __name__ == "__main__":
    main()
