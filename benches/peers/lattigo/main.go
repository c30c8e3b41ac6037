// Lattigo's side of `versus bv-rlwe` and `versus shared-keys`. The benchmarks' README defines the operations.
package main

import (
	"encoding/json"
	"errors"
	"io"
	"log"
	"math/bits"
	"os"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/tuneinsight/lattigo/v6/core/rlwe"
	"github.com/tuneinsight/lattigo/v6/schemes/bgv"
)

type request struct {
	Request      string
	Degree       uint
	PlainModulus uint64 `json:"plain_modulus"`
	PrimeBits    []int  `json:"prime_bits"`
	SpecialBits  int    `json:"special_bits"`
	LimitBits    int    `json:"limit_bits"`
	FloodBits    int    `json:"flood_bits"`
	Holders      int
	A, B         []uint64
	Matrix       [][]uint64
	Expected     []uint64
	Operation    string
	Seconds      float64
}

// bench holds one parameter set, its keys, two encrypted operands and buffers for every output.
type bench struct {
	params    bgv.Parameters
	encoder   *bgv.Encoder
	generator *rlwe.KeyGenerator
	secret    *rlwe.SecretKey
	public    *rlwe.PublicKey
	relin     *rlwe.RelinearizationKey
	encryptor *rlwe.Encryptor
	decryptor *rlwe.Decryptor
	evaluator *bgv.Evaluator
	a, b      []uint64
	x, y      *rlwe.Ciphertext
	plain     *rlwe.Plaintext
	values    []uint64
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func newBench(r request) *bench {
	params, err := bgv.NewParametersFromLiteral(bgv.ParametersLiteral{
		LogN: bits.TrailingZeros(r.Degree), LogQ: r.PrimeBits, LogP: []int{r.SpecialBits}, PlaintextModulus: r.PlainModulus,
	})
	check(err)
	s := &bench{
		params: params, encoder: bgv.NewEncoder(params), generator: rlwe.NewKeyGenerator(params),
		secret: rlwe.NewSecretKey(params), public: rlwe.NewPublicKey(params),
		relin: rlwe.NewRelinearizationKey(params),
		a:     r.A, b: r.B, values: make([]uint64, r.Degree),
	}
	s.generateKeys()
	s.adoptKeys()
	return s
}

func (s *bench) generateKeys() {
	s.generator.GenSecretKey(s.secret)
	s.generator.GenPublicKey(s.secret, s.public)
	s.generator.GenRelinearizationKey(s.secret, s.relin)
}

// adoptKeys remakes everything that depends on the keys.
func (s *bench) adoptKeys() {
	rotation := s.generator.GenGaloisKeyNew(s.params.GaloisElementForColRotation(1), s.secret)
	s.evaluator = bgv.NewEvaluator(s.params, rlwe.NewMemEvaluationKeySet(s.relin, rotation))
	s.encryptor = rlwe.NewEncryptor(s.params, s.public)
	s.decryptor = rlwe.NewDecryptor(s.params, s.secret)
	s.plain = bgv.NewPlaintext(s.params, s.params.MaxLevel())
	s.x, s.y = s.newCiphertext(), s.newCiphertext()
	s.encrypt(s.a, s.x)
	s.encrypt(s.b, s.y)
}

func (s *bench) newCiphertext() *rlwe.Ciphertext {
	return bgv.NewCiphertext(s.params, 1, s.params.MaxLevel())
}

func (s *bench) encrypt(values []uint64, out *rlwe.Ciphertext) {
	check(s.encoder.Encode(values, s.plain))
	check(s.encryptor.Encrypt(s.plain, out))
}

func (s *bench) decrypt(ciphertext *rlwe.Ciphertext, buffer *rlwe.Plaintext) {
	s.decryptor.Decrypt(ciphertext, buffer)
	check(s.encoder.Decode(buffer, s.values))
}

// repeat warms run up and times it until the seconds are spent.
func repeat(seconds float64, run func()) (times []float64) {
	run()
	for first := time.Now(); len(times) == 0 || time.Since(first).Seconds() < seconds; {
		start := time.Now()
		run()
		times = append(times, time.Since(start).Seconds())
	}
	return times
}

func (s *bench) time(operation string, seconds float64) (times []float64) {
	out, buffer := s.newCiphertext(), bgv.NewPlaintext(s.params, s.params.MaxLevel())
	multiply := func() { check(s.evaluator.MulRelin(s.x, s.y, out)) }
	switch operation {
	case "decrypt":
		clear(s.values)
		// A fresh ciphertext's noise fits under its first prime, so the others can be skipped.
		buffer = bgv.NewPlaintext(s.params, 0)
		return repeat(seconds, func() { s.decrypt(s.x, buffer) })
	case "keygen":
		times = repeat(seconds, s.generateKeys)
		s.adoptKeys()
		multiply()
	case "encrypt":
		times = repeat(seconds, func() { s.encrypt(s.a, out) })
	case "mul_relin":
		times = repeat(seconds, multiply)
	case "rotate":
		times = repeat(seconds, func() { check(s.evaluator.RotateColumns(s.x, 1, out)) })
	case "mod_switch":
		times = repeat(seconds, func() { check(s.evaluator.Rescale(s.x, out)) })
	default:
		log.Fatalf("unknown operation %q", operation)
	}
	s.decrypt(out, buffer)
	return times
}

func main() {
	runtime.GOMAXPROCS(1)
	// Garbage is collected between requests, off the clock.
	debug.SetGCPercent(-1)
	input, output := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	var s *bench
	var p *product
	var c *committee
	for {
		var r request
		err := input.Decode(&r)
		if errors.Is(err, io.EOF) {
			return
		}
		check(err)
		var reply map[string]any
		switch r.Request {
		case "setup":
			s = newBench(r)
			reply = map[string]any{"modulus_bits": s.params.LogQ()}
		case "prepare_matrix":
			p = fastestProduct(newBench(r), r.Matrix, r.Expected)
			reply = map[string]any{"total_bits": p.params.LogQP(), "setting": p.setting}
		case "time_matrix":
			times, values := p.time(r.Seconds)
			reply = map[string]any{"times": times, "values": values}
		case "prepare_committee":
			c = fastestCommittee(r)
			reply = map[string]any{"total_bits": c.params.LogQP(), "setting": c.layout}
		case "time_committee":
			reply = map[string]any{"times": c.time(r.Operation, r.Seconds), "values": c.values}
		default:
			reply = map[string]any{"times": s.time(r.Operation, r.Seconds), "values": s.values}
		}
		runtime.GC()
		check(output.Encode(reply))
	}
}
