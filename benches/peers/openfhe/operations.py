"""OpenFHE's side of `versus bv-rlwe`. The benchmarks' README defines the operations."""

import gc
import json
import math
import sys
from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import Any

import openfhe

Message = dict[str, Any]


def repeat(
    seconds: float, prepare: Callable[[], Any], run: Callable[[Any], Any]
) -> tuple[list[float], Any]:
    """Warms `run` up and times it, but not `prepare`, until `seconds` are spent."""
    run(prepare())
    times = []
    deadline = perf_counter() + seconds
    while True:
        operand = prepare()
        start = perf_counter()
        output = run(operand)
        end = perf_counter()
        times.append(end - start)
        if end >= deadline:
            return times, output
        del output


def make_context(degree: int, plain_modulus: int, prime_bits: list[int]) -> Any:
    """BGV that switches moduli only when told, with one digit for each prime."""
    width = sum(prime_bits) // len(prime_bits)
    parameters = openfhe.CCParamsBGVRNS()
    # The modulus is the other peers', and no special prime is added to it.
    parameters.SetSecurityLevel(openfhe.SecurityLevel.HEStd_NotSet)
    parameters.SetRingDim(degree)
    parameters.SetPlaintextModulus(plain_modulus)
    parameters.SetScalingTechnique(openfhe.ScalingTechnique.FIXEDMANUAL)
    parameters.SetKeySwitchTechnique(openfhe.KeySwitchTechnique.BV)
    parameters.SetMultiplicativeDepth(len(prime_bits) - 1)
    parameters.SetScalingModSize(width)
    parameters.SetFirstModSize(width + sum(prime_bits) % len(prime_bits))
    context = openfhe.GenCryptoContext(parameters)
    for feature in ("PKE", "KEYSWITCH", "LEVELEDSHE"):
        context.Enable(getattr(openfhe.PKESchemeFeature, feature))
    return context


class Bench:
    """One parameter set, its keys and two encrypted operands."""

    def __init__(self, setup: Message) -> None:
        self.plain_modulus, self.primes = setup["plain_modulus"], len(setup["prime_bits"])
        self.context = make_context(setup["degree"], self.plain_modulus, setup["prime_bits"])
        self.a, self.b = setup["a"], setup["b"]
        self.keys = self.generate_keys()
        self.context.EvalRotateKeyGen(self.keys.secretKey, [1])
        self.x, self.y = self.encrypt(self.keys, self.a), self.encrypt(self.keys, self.b)

    def generate_keys(self) -> Any:
        keys = self.context.KeyGen()
        self.context.EvalMultKeyGen(keys.secretKey)
        return keys

    def encrypt(self, keys: Any, values: list[int]) -> Any:
        return self.context.Encrypt(keys.publicKey, self.context.MakePackedPlaintext(values))

    def mod_switch(self, x: Any) -> Any:
        self.context.ModReduceInPlace(x)
        return x

    def time(self, operation: str, seconds: float) -> Message:
        context, keys, x = self.context, self.keys, self.x
        if operation == "decrypt":
            # A fresh ciphertext's noise fits under its first prime.
            short = context.LevelReduce(x, None, self.primes - 1)
            times, plain = repeat(seconds, lambda: short, partial(context.Decrypt, keys.secretKey))
            return self.reply(times, plain)
        if operation == "keygen":
            times, keys = repeat(seconds, openfhe.ClearEvalMultKeys, lambda _: self.generate_keys())
            result = context.EvalMult(self.encrypt(keys, self.a), self.encrypt(keys, self.b))
        elif operation == "mod_switch":
            times, result = repeat(seconds, x.Clone, self.mod_switch)
        else:
            calls: dict[str, Callable[[Any], Any]] = {
                "encrypt": lambda _: self.encrypt(keys, self.a),
                "mul_relin": lambda x: context.EvalMult(x, self.y),
                "rotate": lambda x: context.EvalRotate(x, 1),
            }
            times, result = repeat(seconds, lambda: x, calls[operation])
        return self.reply(times, context.Decrypt(keys.secretKey, result))

    def reply(self, times: list[float], plain: Any) -> Message:
        return {"times": times, "values": [v % self.plain_modulus for v in plain.GetPackedValue()]}


def main() -> None:
    gc.disable()
    for line in sys.stdin:
        request = json.loads(line)
        reply: Message
        if request["request"] == "setup":
            openfhe.ClearEvalMultKeys()
            bench = Bench(request)
            reply = {"modulus_bits": math.log2(bench.context.GetModulus())}
        else:
            reply = bench.time(request["operation"], request["seconds"])
        gc.collect()
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
