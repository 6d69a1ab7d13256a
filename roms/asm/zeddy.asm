; Zeddy's firmware for the ZX81. Assemble with: pasmo --alocal zeddy.asm zeddy.rom
;
; Conventions:
; - Each routine is headed by its contract. It may destroy AF, BC, DE and HL unless it says
;   that it keeps them. Only arithmetic touches BC' and DE', and only USR changes HL'.
; - IY always holds SYSVARS. IX and AF' belong to the display.
; - Control never falls, or jumps relatively, from one block into another (see macros.asm).
; - Labels that start with _ are local to the label above them.

        include "macros.asm"
        include "layout.asm"
        include "hardware.asm"
        include "sysvars.asm"
        include "charset.asm"
        include "literals.asm"

        include "start.asm"
        include "display.asm"
        include "keyboard.asm"
        include "tape.asm"
        include "printer.asm"
        include "memory.asm"
        include "screen.asm"
        include "keywords.asm"
        include "listing.asm"
        include "editor.asm"
        include "reports.asm"
        include "scanner.asm"
        include "interpreter.asm"
        include "flow.asm"
        include "print.asm"
        include "assignment.asm"
        include "variables.asm"
        include "expression.asm"
        include "strings.asm"
        include "stack.asm"
        include "calculator.asm"
        include "arithmetic.asm"
        include "functions.asm"
        include "decimal.asm"
        if defined WITH_ANNEX
        include "annex.asm"
        else
        include "font.asm"
        endif
end_of_source:
