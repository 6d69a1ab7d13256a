; The calculator's literals: the one-byte operations that follow RST calculate.
; x and y are the top two entries of the calculator stack, y uppermost.

C_JUMP_IF       equ $00         ; pops y, and jumps if it is not 0; an offset follows
C_EXCHANGE      equ $01
C_DROP          equ $02
C_SUBTRACT      equ $03
C_MULTIPLY      equ $04
C_DIVIDE        equ $05
C_POWER         equ $06
C_OR            equ $07
C_AND           equ $08
C_AT_MOST       equ $09
C_AT_LEAST      equ $0A
C_UNEQUAL       equ $0B
C_GREATER       equ $0C
C_LESS          equ $0D
C_EQUAL         equ $0E
C_ADD           equ $0F
STRING_FORM     equ 8           ; added to C_AND ... C_ADD when x is a string
C_STRING_AND    equ C_AND + STRING_FORM
C_JOIN          equ C_ADD + STRING_FORM
C_NEGATE        equ $18
C_CODE          equ $19         ; the functions follow in the order of their keywords
FUNCTION_LITERAL equ C_CODE - T_CODE
C_LEN           equ T_LEN + FUNCTION_LITERAL
C_SIN           equ T_SIN + FUNCTION_LITERAL
C_COS           equ T_COS + FUNCTION_LITERAL
C_ASN           equ T_ASN + FUNCTION_LITERAL
C_ATN           equ T_ATN + FUNCTION_LITERAL
C_LN            equ T_LN + FUNCTION_LITERAL
C_INT           equ T_INT + FUNCTION_LITERAL
C_SQR           equ T_SQR + FUNCTION_LITERAL
C_SGN           equ T_SGN + FUNCTION_LITERAL
C_ABS           equ T_ABS + FUNCTION_LITERAL
C_STR           equ T_STR + FUNCTION_LITERAL
C_CHR           equ T_CHR + FUNCTION_LITERAL
C_NOT           equ T_NOT + FUNCTION_LITERAL
C_DUPLICATE     equ $2D
C_MODULO        equ $2E         ; x y -> remainder quotient
C_JUMP          equ $2F         ; an offset follows
C_CONSTANT      equ $30         ; pushes the packed number that follows
C_LOOP          equ $31         ; counts B down, and jumps unless it is 0; an offset follows
C_NEGATIVE      equ $32         ; y < 0
C_POSITIVE      equ $33         ; y > 0
C_END           equ $34
C_COUNT         equ $35         ; pushes B
C_OVER          equ $36         ; pushes x
C_WHOLE         equ $40         ; + n: pushes n, up to 63
C_ZERO          equ $A0
C_ONE           equ $A1
C_HALF          equ $A2
C_HALF_PI       equ $A3
C_TEN           equ $A4
C_LN_2          equ $A5
C_STORE         equ $C0         ; + n: copies y to memory n
C_RECALL        equ $E0         ; + n: pushes memory n
LITERAL_INDEX   equ %00011111

; A packed number starts with the count of its mantissa bytes, less one, above its exponent.
; If that exponent is 0, the real one comes in the next byte.
PACKED_COUNT    equ %11000000
PACKED_ONE_MORE equ %01000000
PACKED_BIAS     equ $50

; Literals that push a power of two.
two_to  macro index
        db C_CONSTANT, 0, EXPONENT_BIAS + 1 + (index) - PACKED_BIAS, 0
        endm
