import copy
import pickle

import numpy
import pandas
import pytest

import quintet
from quintet import bv_rlwe

A, B = numpy.array([3, -4, 5, 9, 0]), numpy.array([7, 2, -9, 1, 6])
MATRIX = numpy.arange(-7, 8).reshape(3, 5)


def computations(x, y):
    """On arrays, on bounds and on ciphertexts alike."""
    return [
        *(x + y, x - y, x * y, -x, x**2, x @ y, x.sum(), x - y.sum()),
        *(x + 2, 2 - x, x - numpy.int8(-128), 3 * x, numpy.int64(3) * x),
        *(x + B, B - x, B * x, x * [2], x[0] * B, x @ B, B @ x, MATRIX @ x, x @ MATRIX.T),
        *(x[1:4], x[-1], x[::-1], x[[0, 0, 3]], x[B > 1]),
    ]


@pytest.fixture(scope="module")
def keys():
    def everything(x, y):
        return computations(x, y), x.roll(2), x.rotate(1), (x @ y).rerandomize()

    return bv_rlwe.plan(everything, [5, 5], inputs=(-9, 9)).generate_keys()


def test_operators_do_what_numpys_do(keys):
    secret, public, _ = keys
    x, y = public.encrypt(A), secret.encrypt(list(B))
    found = [secret.decrypt(it).tolist() for it in computations(x, y)]
    assert found == [numpy.atleast_1d(it).tolist() for it in computations(A, B)]
    assert secret.decrypt(x.roll(2)).tolist() == numpy.roll(A, 2).tolist()
    assert secret.decrypt(pandas.Series(B) - x).tolist() == list(B - A)
    turned = secret.decrypt(x.rotate(1))
    assert turned.tolist() == [*A[1:], *[0] * (secret.scheme.slots // 2 - 5), A[0]]
    sent = (x @ y).rerandomize().shrink()
    assert secret.decrypt(sent) == A @ B and len(sent.to_bytes()) < len(x.to_bytes())


def test_bounds_come_from_declarations_and_foretell_refusals():
    scheme = bv_rlwe.plan(inputs=(-100, 100), depth=1)
    _, public, _ = scheme.generate_keys()
    x, fresh = public.encrypt([1, 2]), scheme.input(2)
    assert scheme.security_bits >= 128 and scheme.depth == 1
    assert (x.range, (x * x).range, (x * [1, 1]).range) == (
        (-100, 100),
        (0, 10**4),
        (-(10**4), 10**4),
    )
    assert (x * bv_rlwe.Plaintext([1, 1], range=(0, 2))).range == (-200, 200)
    assert (x * x).budget_bits == (fresh * fresh).budget_bits < x.bound.budget_bits
    for it in (x, fresh):
        with pytest.raises(quintet.RangeError, match="could give any value"):
            it**4
    with pytest.raises(quintet.MissingKeyError, match="plan"):
        x.sum()
    with pytest.raises(quintet.RangeError, match="index 1") as caught:
        public.encrypt([1, 4321])
    assert "4321" not in str(caught.value)


def test_residues_wrap_until_the_noise_runs_out():
    secret, public, _ = bv_rlwe.plan(modulus=65537, depth=1, rotations=[1]).generate_keys()
    x = public.encrypt([300, 65536])
    assert x.range is None and secret.decrypt((x * x).rotate(1))[0] == 1
    with pytest.raises(quintet.NoiseError):
        x**1024


@pytest.mark.parametrize(
    ("mistake", "error"),
    [
        (lambda x: x + [1, 2], ValueError),
        (lambda x: x - x[:2], ValueError),
        (lambda x: x @ [1, 2], quintet.SchemeError),
        (lambda x: x + MATRIX, ValueError),
        (lambda x: x * 0.5, TypeError),
        (lambda x: x + numpy.full(5, 2**64 - 1, "uint64"), OverflowError),
        (lambda x: x + numpy.ma.masked_less(A, 0), ValueError),
        (lambda x: x[5], IndexError),
        (lambda x: x + x.bound, quintet.SchemeError),
        (lambda x: x == A, TypeError),
        (bool, TypeError),
        (list, TypeError),
        (numpy.asarray, TypeError),
    ],
)
def test_what_could_mislead_is_refused(keys, mistake, error):
    with pytest.raises(error):
        mistake(keys[1].encrypt(A))


def test_planning_passes_on_the_computations_own_exceptions():
    with pytest.raises(ZeroDivisionError):
        bv_rlwe.plan(lambda x: x * (1 // 0), [2], inputs=(0, 1))
    with pytest.raises(quintet.SchemeError, match="inputs"):
        bv_rlwe.plan(depth=1)
    with pytest.raises(quintet.SchemeError, match="no parameters fit"):
        bv_rlwe.plan(inputs=(0, 10**6), depth=3)
    assert bv_rlwe.plan(inputs=(0, 1), security=40).security_bits >= 128


def test_a_server_computes_from_bytes_or_pickles(keys):
    secret, public, evaluator = keys
    server = pickle.loads(pickle.dumps(evaluator))
    x = bv_rlwe.PublicKey.from_bytes(public.to_bytes()).encrypt(A)
    y = pickle.loads(pickle.dumps(public.encrypt(B)))
    with pytest.raises(quintet.MissingKeyError, match="attach"):
        x * y
    for reply in [x * server.attach(y), server.load(x.to_bytes()) * server.public_key.encrypt(B)]:
        assert secret.decrypt(secret.scheme.load(reply.to_bytes())).tolist() == list(A * B)
    assert len(pickle.dumps(public.encrypt(A))) < secret.scheme.sizes["ciphertext"] + 2000
    assert pickle.loads(pickle.dumps(secret.scheme)).sizes == secret.scheme.sizes

    with pytest.raises(quintet.StoredDataError, match="damaged"):
        server.load(x.to_bytes()[:-1])
    with pytest.raises(quintet.StoredDataError, match="expected a"):
        bv_rlwe.PublicKey.from_bytes(secret.to_bytes())


def test_keys_do_not_mix_and_nothing_repeats():
    scheme = bv_rlwe.plan(inputs=[0, 9])
    (secret, public, _), (other, *_) = scheme.generate_keys(), scheme.generate_keys()
    assert secret.to_bytes() != other.to_bytes()
    assert public.encrypt([1]).to_bytes() != public.encrypt([1]).to_bytes()
    with pytest.raises(quintet.SchemeError, match="made under key"):
        other.decrypt(public.encrypt([1]))


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_a_secret_key_never_pickles(keys, protocol):
    from pyspark import cloudpickle

    secret = keys[0]
    for holder in [secret, keys, vars(secret), secret.decrypt, lambda x: secret.decrypt(x)]:
        with pytest.raises(TypeError, match="pickle"):
            cloudpickle.dumps(holder, protocol)
    with pytest.raises(TypeError, match="secret key does not pickle"):
        pickle.dumps(copy.deepcopy(keys), protocol)


def test_a_secret_key_is_saved_for_its_owner_alone_and_replaces_nothing(
    keys, tmp_path, monkeypatch
):
    secret, public, _ = keys
    monkeypatch.setenv("HOME", str(tmp_path))
    secret.save("~/key")
    assert (tmp_path / "key").stat().st_mode & 0o777 == 0o600
    for restored in [secret.load(tmp_path / "key"), secret.from_bytes(secret.to_bytes())]:
        assert restored.decrypt(public.encrypt(A)).tolist() == list(A)
    with pytest.raises(FileExistsError):
        secret.save(tmp_path / "key")
    assert repr(secret) == repr(public).replace("Public", "Secret")
