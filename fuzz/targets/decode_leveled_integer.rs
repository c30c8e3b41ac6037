#![no_main]

quintet_fuzz::fuzz!(decode_leveled_integer);
