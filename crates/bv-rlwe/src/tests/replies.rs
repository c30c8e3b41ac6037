//! Short replies of coefficients, in rings so small that every length can be tried.

use quintet_traits::KeyUse;

use super::*;

/// Replies keep 32 coefficients, under two primes.
fn with_stride(stride: usize) -> Result<BvRlwe> {
    let whole = BvRlwe::custom(32 * stride, 1000).primes_of(4, 30.0).build_insecure()?;
    let reply = Some(ReplyRing { degree: 32, level: 2 });
    let settings = Settings { reply, ..whole.params.settings.clone() };
    Ok(BvRlwe::from_settings(settings, KeyOptions::none().with(KeyUse::ShortReply)))
}

#[test]
fn any_number_of_coefficients_comes_back_in_order_at_the_rehearsed_size() -> Result<()> {
    for stride in [2, 8, 64] {
        let scheme = with_stride(stride)?;
        let (secret, public, evaluator) = keys(&scheme);
        assert_eq!(scheme.reply_coefficients(), Some(32));
        for count in 1..=33 {
            let clear: Vec<_> = (1..=count).map(|at| at * 389 % 1000).collect();
            let x = public.encrypt(&scheme.encode_coefficients(&clear)?, &mut rng())?;
            let outcome = evaluator.short_reply(&x);
            if count == 33 {
                assert!(matches!(outcome, Err(Error::WrongLength { most: 32, .. })));
                continue;
            }
            let bytes = outcome?.to_bytes();
            assert_eq!(bytes.len() as u64, scheme.rehearsal().reply_size(x.bound())?);
            let reply = scheme.load_reply(&bytes[..], u64::MAX)?;
            assert_eq!(secret.decrypt_reply(&reply)?.values(), clear);
            assert_eq!(reply.to_bytes(), bytes);
        }
    }
    Ok(())
}

#[test]
fn an_integer_comes_back_and_a_damaged_reply_is_refused() -> Result<()> {
    let scheme = with_stride(4)?;
    let (secret, public, evaluator) = keys(&scheme);
    let x = public.encrypt(&scheme.encode_integer(-70_001, -99_999..=99_999)?, &mut rng())?;
    let reply = evaluator.short_reply(&x)?;
    let open = |envelope| scheme.open_reply(&envelope);
    assert_eq!(secret.decrypt_reply(&open(reply.to_envelope())?)?.integer(), (-70_001).into());
    // The second part is two rows of 32 words, and the first ends just before it.
    let unreduced = edited(&reply, |it| {
        let end = it.len() - 2 * 120;
        it[end - 4..end].fill(255);
    });
    assert!(is_damage(open(unreduced)));
    Ok(())
}

#[test]
fn gathering_multiplies_the_noise_by_the_number_of_runs() -> Result<()> {
    let scheme = with_stride(8)?;
    let rehearsal = scheme.rehearsal();
    for (count, runs) in [(1, 1), (3, 3), (8, 8), (32, 8)] {
        let x = rehearsal.input_like(&scheme.encode_coefficients(&vec![1; count])?)?;
        let x = x.divided(&scheme.params, 2, false).with_noise(flat(50.0));
        assert_close(rehearsal.move_to_reply_ring(&x)?.noise, flat(50.0).scaled(runs));
    }
    Ok(())
}
