#![no_main]

quintet_fuzz::fuzz!(decode_batch_dghv);
