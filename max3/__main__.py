from max3.interfaces.cli import main

main()
