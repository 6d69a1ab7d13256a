; System variables, and the layout of what follows them:
; program, D_FILE display, VARS variables, E_LINE edit line and workspace,
; STKBOT calculator stack STKEND, free memory, machine stack, ERR_SP, GOSUB stack, RAMTOP.

SYSVARS         equ RAM_START
ERR_NR          equ $4000       ; report code - 1
FLAGS           equ $4001
ERR_SP          equ $4002       ; points at the address to which a report returns
RAMTOP          equ $4004
MODE            equ $4006
PPC             equ $4007       ; number of the running line
VERSN           equ $4009       ; first byte on tape
E_PPC           equ $400A       ; number of the line with the program cursor
D_FILE          equ $400C       ; from here to STKEND, pointers follow what they point at
DF_CC           equ $400E       ; where the next character goes
VARS            equ $4010
DEST            equ $4012       ; what is being assigned to
E_LINE          equ $4014
CH_ADD          equ $4016       ; the character being interpreted
X_PTR           equ $4018       ; the syntax error marker; also a string being printed
STKBOT          equ $401A
STKEND          equ $401C
BERG            equ $401E       ; DF_SZ, while the editor draws in the lower screen
MEM             equ $401F       ; the calculator's memories
DF_SZ           equ $4022       ; rows in the lower screen
S_TOP           equ $4023       ; first line of the automatic listing
LAST_K          equ $4025
DEBOUNCE        equ $4027       ; 0 when a new key will be accepted
MARGIN          equ $4028
NXTLIN          equ $4029       ; address of the next line to run
OLDPPC          equ $402B       ; line number for CONT
FLAGX           equ $402D
STRLEN          equ $402E       ; DEST's length or tag
T_ADDR          equ $4030       ; see below; S_POSN, during INPUT; the last line that a listing began
SEED            equ $4032
FRAMES          equ $4034
COORDS          equ $4036
PR_CC           equ $4038       ; low byte of the position in PRBUFF
S_POSN          equ $4039       ; LEFT_EDGE - column, then TOP_ROW - row
CDFLAG          equ $403B
PRBUFF          equ $403C
MEMBOT          equ $405D
PROGRAM         equ $407D

; FLAGS
AFTER_SPACE     equ 0           ; a keyword printed now needs no space before it
TO_PRINTER      equ 1
LETTER_MODE     equ 2           ; the cursor is L, not K
NUMERIC         equ 6           ; type of the last value
RUNNING         equ 7           ; clear while checking syntax

; X_PTR
NO_MARKER       equ $C0         ; the high byte as a line starts to run

; FLAGX; INPUT also sets NUMERIC there, for the type of DEST
WHOLE_STRING    equ 0           ; DEST is a simple string, to be replaced
NEW_VARIABLE    equ 1           ; DEST is the name of a variable yet to be made
INPUT_MODE      equ 5

; CDFLAG
KEY_READY       equ 0
SLOW_WANTED     equ 6
DISPLAY_ON      equ 7

; MODE
FUNCTION_MODE   equ 1
GRAPHICS_MODE   equ 4

; T_ADDR tells a Sinclair ROM which statement it is in. Programs and tapes carry these values.
IN_RAND         equ $87         ; low bytes; `statements` has the others
IN_LET_VALUE    equ $4B
IN_FOR_LIMIT    equ $63
IN_SAVE         equ $0C8D
PLOTTING_FROM   equ $1E         ; the low bytes with which `plot` blackens
PLOTTING_COUNT  equ $80

; PR_CC
BUFFER_EMPTY    equ 7

; S_POSN
TOP_ROW         equ ROWS
LEFT_EDGE       equ COLUMNS + 1
LOWER_ROWS      equ 2           ; DF_SZ at rest

; A program line: number (high byte first), length, text, NEWLINE.
LINE_HEADER     equ 4
LAST_LINE       equ 9999
END_OF_PROGRAM  equ $40         ; a line's first byte is below this
TYPED_LINE      equ $FFFE       ; PPC for a command without a number
GOSUB_MARKER    equ $3E00       ; bottom of the GOSUB stack

; A variable starts with a tag: its kind and its letter.
TAG_LETTER      equ %00011111
TAG_KIND        equ %01100000   ; what the form of a name tells
KIND_ARRAY      equ %00000000
KIND_LONG_NAME  equ %00100000
KIND_STRING     equ %01000000
KIND_NUMBER     equ %01100000
TAG_SCALAR_BIT  equ 5           ; a number, whose size is not stored
TAG_SHORT_BIT   equ 6           ; of a scalar: the name is one letter
TAG_EXTENDED    equ 7           ; array, long name or FOR variable
END_OF_VARIABLES equ $80

; A number: exponent, then the mantissa with the sign in place of its top bit.
NUMBER_SIZE     equ 5
MANTISSA_BITS   equ 32
EXPONENT_BIAS   equ 128
SIGN_BIT        equ 7
LOOP_FIELDS     equ 2 * NUMBER_SIZE + WORD_SIZE   ; limit, step and line of a FOR variable

; ERR_NR
REPORT_OK               equ $FF
REPORT_NEXT_WITHOUT_FOR equ 0
REPORT_NO_VARIABLE      equ 1
REPORT_SUBSCRIPT        equ 2
REPORT_NO_ROOM          equ 3
REPORT_SCREEN_FULL      equ 4
REPORT_OVERFLOW         equ 5
REPORT_NO_GOSUB         equ 6
REPORT_TYPED_INPUT      equ 7
REPORT_STOP             equ 8
REPORT_ARGUMENT         equ 9
REPORT_RANGE            equ 10
REPORT_NONSENSE         equ 11
REPORT_BREAK            equ 12
REPORT_NO_NAME          equ 14
