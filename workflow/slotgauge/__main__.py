from slotgauge._cli.main import main

main()
