#![no_main]

quintet_fuzz::fuzz!(decode_bgn2);
