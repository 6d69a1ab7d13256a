; The machine.

PORT_KEYS       equ $FE         ; in: keys, TV link and tape; with NMI off, starts the sync
PORT_NMI_ON     equ $FE
PORT_NMI_OFF    equ $FD
PORT_SYNC_OFF   equ $FF         ; any write ends the sync; this one does nothing else
PORT_PRINTER    equ $FB

FIRST_HALF_ROW  equ $FE         ; high address byte that selects SHIFT to V
BREAK_HALF_ROW  equ $7F         ; the same for SPACE to B
NOT_KEY_BITS    equ %11100000
KEYS_PER_ROW    equ 5
KEY_COUNT       equ 39          ; without SHIFT
NO_KEY          equ $FFFF

ECHO_BIT        equ 7           ; in an address's high byte: the ULA displays what runs there
ROWS            equ 24
COLUMNS         equ 32
GLYPH_HEIGHT_BIT equ 3
GLYPH_HEIGHT    equ 1 << GLYPH_HEIGHT_BIT
MARGIN_50_HZ    equ 55
MARGIN_60_HZ    equ 31
FONT_ADDRESS    equ $1E00

RAM_START       equ $4000
RAM_LIMIT       equ $8000       ; more than 16K is used only when RAMTOP is poked
RAM_STEP        equ $0400

BYTE_BITS       equ 8
TOP_BIT         equ 7
TOP_MASK        equ 1 << TOP_BIT
ALL_ONES        equ $FF
WORD_SIZE       equ 2
HIGH_BYTE       equ 256         ; puts a value in the first register of a pair
