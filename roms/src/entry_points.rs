// Written by ../build.

/// The addresses in the image that a program may call or jump to, in rising order.
pub const ENTRY_POINTS: &[u16] = &[
    0x0000, // restart
    0x0008, // stop_with_report
    0x0010, // print_character
    0x0018, // current_code
    0x0020, // next_code
    0x0028, // calculate
    0x0038, // end_of_line
    0x0044, // jump_to_hl
    0x004C, // point_after
    0x004D, // point_at
    0x0066, // count_margin_line
    0x0207, // resume_display
    0x0220, // start_frame
    0x0229, // after_margin
    0x0241, // after_scan
    0x0277, // end_sync
    0x0281, // standard_picture
    0x028F, // next_frame
    0x0292, // start_margin
    0x029B, // margin_of_c
    0x029D, // slow_margin_of_c
    0x029E, // margin_of_a
    0x02A1, // margin_counted
    0x02A2, // margin_ready
    0x02A4, // restore_registers
    0x02A6, // restore_bc_af
    0x02A9, // fast_margin
    0x02B5, // draw_rows
    0x02BB, // scan_keyboard
    0x02E7, // display_off
    0x031E, // save_byte
    0x031F, // save_e
    0x03A6, // break
    0x03C3, // new_statement
    0x0676, // continue_program
    0x06B5, // show_report
    0x072C, // llist_statement
    0x0730, // list_statement
    0x0733, // list_lines
    0x07BD, // decode_key
    0x07EB, // print_digit
    0x07EE, // print_shown
    0x0808, // put_character
    0x0869, // copy_statement
    0x086B, // copy_rows
    0x08F5, // print_at
    0x0918, // locate
    0x0975, // keyword_text
    0x09AD, // adjust_pointers
    0x09F2, // next_item
    0x0A2A, // clear_screen
    0x0A2C, // clear_rows
    0x0A5D, // delete_range
    0x0A60, // delete_bytes
    0x0ACB, // lprint_statement
    0x0ACF, // print_statement
    0x0B6B, // print_string
    0x0BAF, // plot_statement
    0x0BB2, // plot
    0x0BB6, // plot_unnoted
    0x0BF5, // pop_two_bytes
    0x0C0E, // scroll_statement
    0x0D92, // numeric_expression
    0x0EA7, // pop_integer
    0x0EC5, // check_room
    0x0EC8, // check_room_above
    0x0F23, // fast
    0x0F2B, // slow
    0x0F32, // pause_statement
    0x0F35, // pause
    0x0F46, // test_break
    0x0F4B, // reset_debounce
    0x0F55, // expression
    0x111C, // find_variable
    0x13F8, // pop_entry
    0x149A, // clear_variables
    0x149D, // end_variables
    0x14D9, // read_number
    0x151D, // push_byte
    0x1520, // push_word
    0x1548, // read_digits
    0x158A, // pop_magnitude
    0x15CD, // pop_byte
    0x19F6, // copy_number
    0x1BD5, // str_function
    0x1C37, // modulo
];

/// Further addresses, each with that of its routine in the image or the annex.
pub const RARE_ENTRY_POINTS: &[(u16, u16)] = &[
    (0x0030, 0x1E00), // take_workspace
    (0x0049, 0x1E05), // point_to_next
    (0x01FC, 0x1E0B), // end_of_image
    (0x02F4, 0x0EDC), // no_name
    (0x02F5, 0x1E2B), // save_terminated
    (0x02F6, 0x1E13), // save_expression
    (0x02FB, 0x1E2B), // save_terminated_too
    (0x02FC, 0x1E2A), // save_name_at_hl
    (0x0340, 0x1E19), // load_expression
    (0x0343, 0x1E31), // load_terminated
    (0x0344, 0x1EDF), // load_any
    (0x0345, 0x1EDF), // load_any_too
    (0x0347, 0x1E36), // load_terminated_too
    (0x034C, 0x1E5C), // read_tape_byte
    (0x03C6, 0x03C3), // new_too
    (0x03CB, 0x1E66), // new_below
    (0x03E5, 0x03D8), // start_basic
    (0x0410, 0x1E7B), // clear_and_edit
    (0x0413, 0x1E7E), // list_and_edit
    (0x046F, 0x1E86), // edit
    (0x06AE, 0x1E8E), // end_program
    (0x0724, 0x1EC0), // store_downwards
    (0x073B, 0x073B), // list_from
    (0x073E, 0x073E), // list_from_line
    (0x07E1, 0x17F9), // print_place
    (0x07F1, 0x0010), // print_any
    (0x07F5, 0x0010), // print_any_too
    (0x0835, 0x0867), // screen_full
    (0x0871, 0x1244), // print_buffer
    (0x0876, 0x1249), // print_rows
    (0x0885, 0x03A6), // printer_break
    (0x08E2, 0x006D), // empty_printer_buffer
    (0x094B, 0x063C), // print_keyword
    (0x099B, 0x1EC8), // insert_byte
    (0x099E, 0x1ECB), // insert_bytes
    (0x09A3, 0x1ECB), // insert_bytes_too
    (0x09D8, 0x02FA), // find_line
    (0x09EA, 0x0315), // is_line
    (0x0A17, 0x01FC), // difference
    (0x0A1F, 0x1889), // clear_lower_screen
    (0x0A98, 0x17B3), // print_word
    (0x0AA5, 0x1E98), // print_number_of_line
    (0x0AAB, 0x1E9E), // print_columns
    (0x0AAD, 0x1EA0), // print_filled
    (0x0B55, 0x1851), // print_value
    (0x0C02, 0x1EE5), // pop_signed_byte
    (0x0CC1, 0x1EA6), // run_one_statement
    (0x0CC4, 0x1C5F), // statement
    (0x0CDC, 0x001E), // stop_statement
    (0x0D4B, 0x0A56), // no_variable
    (0x0D9A, 0x170D), // nonsense
    (0x0E6C, 0x1817), // rand_statement
    (0x0E7C, 0x0FE8), // cont_statement
    (0x0E81, 0x0FED), // goto_statement
    (0x0E86, 0x0FF2), // go_to_line
    (0x0E92, 0x0B9E), // poke_statement
    (0x0EAD, 0x0EAD), // out_of_range
    (0x0EAF, 0x19D5), // run_statement
    (0x0EB5, 0x0FFF), // gosub_statement
    (0x0ED3, 0x0ED5), // no_room
    (0x0ED8, 0x1017), // return_statement
    (0x0F20, 0x0F23), // early_fast
    (0x0F28, 0x0F2B), // early_slow
    (0x1231, 0x1A7B), // bad_subscript
    (0x12C2, 0x1ED7), // push_string_too
    (0x12C3, 0x1ED8), // push_string_entry
    (0x1305, 0x1EAC), // multiply_by_de
    (0x14A3, 0x14A9), // clear_workspace
    (0x14A6, 0x14AC), // end_workspace
    (0x14AD, 0x14B3), // empty_edit_line
    (0x14BC, 0x1EB4), // clear_calculator
    (0x14CE, 0x18DE), // is_letter
    (0x14D2, 0x18DA), // is_alphanumeric
    (0x15DB, 0x192D), // print_number
    (0x1880, 0x1307), // overflow
    (0x199D, 0x0028), // calculate_too
    (0x19EB, 0x1EEB), // check_room_for_number
    (0x1CAF, 0x1994), // bad_argument
];
