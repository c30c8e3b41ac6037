package main

import (
	"log"
	"math"
	"math/bits"
	"runtime"
	"slices"

	"github.com/tuneinsight/lattigo/v6/core/rlwe"
	"github.com/tuneinsight/lattigo/v6/multiparty"
	"github.com/tuneinsight/lattigo/v6/ring"
	"github.com/tuneinsight/lattigo/v6/schemes/bgv"
	"github.com/tuneinsight/lattigo/v6/utils/sampling"
)

// layout is one choice of primes for a product and its release.
type layout struct {
	Primes  []int `json:"primes"`
	Special []int `json:"special"`
	// Whether the product loses its last prime before it is released.
	Rescales bool `json:"rescales"`
	// The measured noise of the product, which the search fills in.
	NoiseBits float64 `json:"noise_bits"`
}

// No single prime holds a flood. With as many special primes as others, a key has just one digit.
var layouts = []layout{
	{Primes: []int{60, 60}, Special: []int{61}},
	{Primes: []int{60, 60}, Special: []int{46, 46}},
	{Primes: []int{56, 56}, Special: []int{50, 50}},
	{Primes: []int{53, 53}, Special: []int{53, 53}},
	{Primes: []int{50, 50, 45}, Special: []int{61}, Rescales: true},
	{Primes: []int{43, 43, 36}, Special: []int{45, 45}, Rescales: true},
}

// Lattigo's sampler does not reduce a value of under 64 bits, and so gives wrong answers where one
// exceeds a prime. From this deviation on, it uses big integers.
const leastFloodBits = 61.5

// holder has one party's secrets, and buffers for all that it sends and adds up.
type holder struct {
	secret, blind    *rlwe.SecretKey
	publicMask       multiparty.PublicKeyGenCRP
	share, shareSum  multiparty.PublicKeyGenShare
	first, firstSum  multiparty.RelinearizationKeyGenShare
	second, finalSum multiparty.RelinearizationKeyGenShare
	public           *rlwe.PublicKey
	relin            *rlwe.RelinearizationKey
	answer           multiparty.KeySwitchShare
}

// committee holds its members, and a product under their keys that is ready to be released.
type committee struct {
	layout
	request   request
	params    bgv.Parameters
	encoder   *bgv.Encoder
	generator *rlwe.KeyGenerator
	forPublic multiparty.PublicKeyGenProtocol
	forRelin  multiparty.RelinearizationKeyGenProtocol
	forAnswer multiparty.KeySwitchProtocol
	holders   []*holder
	zero      *rlwe.SecretKey
	product   *rlwe.Ciphertext
	plain     *rlwe.Plaintext
	values    []uint64
}

// fastestCommittee times the request's operation under every layout that holds the floods.
func fastestCommittee(r request) (best *committee) {
	least := math.Inf(1)
	for _, choice := range layouts {
		c := newCommittee(r, choice)
		c.makeKeys()
		if c.params.LogQP() > float64(r.LimitBits) || !c.multiply() {
			continue
		}
		seconds := slices.Min(c.time(r.Operation, 4*trialSeconds))
		if !slices.Equal(c.values, r.Expected) {
			log.Fatalf("a wrong product under %+v", c.layout)
		}
		if seconds < least {
			least, best = seconds, c
		}
		runtime.GC()
	}
	if best == nil {
		log.Fatal("no layout holds the floods")
	}
	return best
}

func newCommittee(r request, choice layout) *committee {
	params, err := bgv.NewParametersFromLiteral(bgv.ParametersLiteral{
		LogN: bits.TrailingZeros(r.Degree), LogQ: choice.Primes, LogP: choice.Special, PlaintextModulus: r.PlainModulus,
	})
	check(err)
	c := &committee{
		layout: choice, request: r, params: params, encoder: bgv.NewEncoder(params), generator: rlwe.NewKeyGenerator(params),
		forPublic: multiparty.NewPublicKeyGenProtocol(params), forRelin: multiparty.NewRelinearizationKeyGenProtocol(params),
		zero: rlwe.NewSecretKey(params), values: make([]uint64, r.Degree),
	}
	for range r.Holders {
		h := &holder{
			secret: rlwe.NewSecretKey(params), share: c.forPublic.AllocateShare(), shareSum: c.forPublic.AllocateShare(),
			public: rlwe.NewPublicKey(params), relin: rlwe.NewRelinearizationKey(params),
		}
		h.blind, h.first, h.second = c.forRelin.AllocateShare()
		_, h.firstSum, h.finalSum = c.forRelin.AllocateShare()
		c.holders = append(c.holders, h)
	}
	return c
}

// addUp puts the sum of every holder's part in sum.
func addUp[Share any](holders []*holder, part func(*holder) Share, add func(Share, Share, *Share), sum *Share) {
	add(part(holders[0]), part(holders[1]), sum)
	for _, h := range holders[2:] {
		add(*sum, part(h), sum)
	}
}

// makeKeys has each holder do all its own work, and end with its own copy of the keys.
func (c *committee) makeKeys() {
	for _, h := range c.holders {
		common, err := sampling.NewKeyedPRNG([]byte("the seed of the common masks"))
		check(err)
		c.generator.GenSecretKey(h.secret)
		h.publicMask = c.forPublic.SampleCRP(common)
		c.forPublic.GenShare(h.secret, h.publicMask, &h.share)
		c.forRelin.GenShareRoundOne(h.secret, c.forRelin.SampleCRP(common), h.blind, &h.first)
	}
	for _, h := range c.holders {
		addUp(c.holders, func(o *holder) multiparty.PublicKeyGenShare { return o.share }, c.forPublic.AggregateShares, &h.shareSum)
		c.forPublic.GenPublicKey(h.shareSum, h.publicMask, h.public)
		addUp(c.holders, func(o *holder) multiparty.RelinearizationKeyGenShare { return o.first }, c.forRelin.AggregateShares, &h.firstSum)
		c.forRelin.GenShareRoundTwo(h.blind, h.secret, h.firstSum, &h.second)
	}
	for _, h := range c.holders {
		addUp(c.holders, func(o *holder) multiparty.RelinearizationKeyGenShare { return o.second }, c.forRelin.AggregateShares, &h.finalSum)
		c.forRelin.GenRelinearizationKey(h.firstSum, h.finalSum, h.relin)
	}
}

// multiply makes the product under the present keys, sizes the floods by its noise, and says whether they fit.
func (c *committee) multiply() bool {
	params, encryptor := c.params, rlwe.NewEncryptor(c.params, c.holders[0].public)
	encrypt := func(values []uint64) *rlwe.Ciphertext {
		plain := bgv.NewPlaintext(params, params.MaxLevel())
		check(c.encoder.Encode(values, plain))
		ciphertext, err := encryptor.EncryptNew(plain)
		check(err)
		return ciphertext
	}
	evaluator := bgv.NewEvaluator(params, rlwe.NewMemEvaluationKeySet(c.holders[1].relin))
	var err error
	c.product, err = evaluator.MulRelinNew(encrypt(c.request.A), encrypt(c.request.B))
	check(err)
	if c.Rescales {
		check(evaluator.Rescale(c.product, c.product))
	}

	// Only a benchmark can measure this, since it takes the whole secret.
	whole := rlwe.NewSecretKey(params)
	for _, h := range c.holders {
		params.RingQP().Add(whole.Value, h.secret.Value, whole.Value)
	}
	level := c.product.Level()
	c.plain = bgv.NewPlaintext(params, level)
	*c.plain.MetaData = *c.product.MetaData
	check(c.encoder.Encode(c.request.Expected, c.plain))
	noise := c.product.CopyNew()
	params.RingQ().AtLevel(level).Sub(noise.Value[0], c.plain.Value, noise.Value[0])
	_, _, c.NoiseBits = rlwe.Norm(noise, rlwe.NewDecryptor(params, whole))

	sigma := math.Exp2(max(c.NoiseBits+float64(c.request.FloodBits), leastFloodBits))
	c.forAnswer, err = multiparty.NewKeySwitchProtocol(params, ring.DiscreteGaussian{Sigma: sigma, Bound: 6 * sigma})
	check(err)
	for _, h := range c.holders {
		h.answer = c.forAnswer.AllocateShare(level)
	}
	widest := 6 * sigma * math.Sqrt(float64(len(c.holders))) * float64(params.PlaintextModulus())
	modulus, _ := params.RingQ().ModulusAtLevel[level].Float64()
	return 2*widest < modulus
}

// decrypt switches the product to the zero key, under which its first part is the plaintext.
func (c *committee) decrypt() {
	ringQ, sum := c.params.RingQ().AtLevel(c.product.Level()), c.product.Value[0]
	for _, h := range c.holders {
		c.forAnswer.GenShare(h.secret, c.zero, c.product, &h.answer)
		ringQ.Add(sum, h.answer.Value, c.plain.Value)
		sum = c.plain.Value
	}
	check(c.encoder.Decode(c.plain, c.values))
}

// time gives the seconds of each call, and leaves the product's values under the last keys.
func (c *committee) time(operation string, seconds float64) (times []float64) {
	clear(c.values)
	switch operation {
	case "decrypt":
		return repeat(seconds, c.decrypt)
	case "keygen":
		times = repeat(seconds, c.makeKeys)
		c.multiply()
		c.decrypt()
	default:
		log.Fatalf("unknown operation %q", operation)
	}
	return times
}
