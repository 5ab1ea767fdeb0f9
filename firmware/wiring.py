"""How this console is wired. Pins are GP numbers, not places on the board's edge."""

BUTTONS = {"higher": 10, "lower": 11, "pass": 12, "undo": 13}

BUZZER = 15
BUZZER_IS_PASSIVE = True  # False for a buzzer that makes its own tone

STRIP = 16
STRIP_LENGTH = 16
BRIGHTNESS = 0.25  # keeps 16 LEDs within what a USB port supplies

READER_UART = 0
READER_TX = 0
READER_RX = 1
