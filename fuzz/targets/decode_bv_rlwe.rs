#![no_main]

quintet_fuzz::fuzz!(decode_bv_rlwe);
