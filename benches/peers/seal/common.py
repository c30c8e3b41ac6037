"""What both SEAL peers share: the request loop and the making of contexts."""

import gc
import json
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import seal

Message = dict[str, Any]


def serve(handlers: Mapping[str, Callable[..., Message]]) -> None:
    """Answers each line of JSON with the handler that its `request` field names."""
    gc.disable()
    for line in sys.stdin:
        arguments = json.loads(line)
        reply = handlers[arguments.pop("request")](**arguments)
        gc.collect()
        print(json.dumps(reply), flush=True)


def make_context(
    scheme: str, degree: int, prime_bits: Sequence[int], plain_modulus: int
) -> seal.SEALContext:
    """A context that SEAL rates at 128 bits. The last prime is the special one."""
    parameters = seal.EncryptionParameters(getattr(seal.scheme_type, scheme))
    parameters.set_poly_modulus_degree(degree)
    parameters.set_coeff_modulus(seal.CoeffModulus.Create(degree, prime_bits))
    parameters.set_plain_modulus(plain_modulus)
    context = seal.SEALContext(parameters, True, seal.sec_level_type.tc128)
    if not context.parameters_set():
        raise ValueError(context.parameter_error_message())
    return context


def ciphertext_primes(context: seal.SEALContext) -> list[int]:
    """The primes of a fresh ciphertext's modulus."""
    return [p.value() for p in context.first_context_data().parms().coeff_modulus()]


class Keys:
    """A secret, a public and a relinearization key, and the objects that use them."""

    def __init__(self, context: seal.SEALContext) -> None:
        self.generator = seal.KeyGenerator(context)
        self.relinearization = self.generator.create_relin_keys()
        self.encryptor = seal.Encryptor(context, self.generator.create_public_key())
        self.decryptor = seal.Decryptor(context, self.generator.secret_key())
