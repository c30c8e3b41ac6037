package main

import (
	"log"
	"math"
	"math/bits"
	"runtime"
	"slices"

	"github.com/tuneinsight/lattigo/v6/circuits/bgv/lintrans"
	"github.com/tuneinsight/lattigo/v6/core/rlwe"
	"github.com/tuneinsight/lattigo/v6/ring/ringqp"
	"github.com/tuneinsight/lattigo/v6/schemes/bgv"
)

// Each setting is timed for this long in the search.
const trialSeconds = 0.15

// setting is one way to lay out the product.
type setting struct {
	// Copies of the vector, each of which divides the number of diagonals.
	Copies int `json:"copies"`
	// Whether half the copies lie in the second row of slots.
	BothRows bool `json:"both_rows"`
	// Lattigo's ratio of baby to giant steps. Below zero, every step is a baby step.
	LogRatio int `json:"log_ratio"`
	// How many doublings of a sum share one decomposition.
	Hoisted int `json:"hoisted"`
}

// product is a prepared linear transform, with the sums that spread its input and fold its output.
type product struct {
	setting
	*bench
	rows         int
	spread, fold [][]uint64
	transform    lintrans.LinearTransformation
	rotator      *bgv.Evaluator
	transformer  *lintrans.Evaluator
	digits       []ringqp.Poly
	sum, image   *rlwe.Element[ringqp.Poly]
	copied, part *rlwe.Ciphertext
	out          *rlwe.Ciphertext
}

// fastestProduct times every setting that fits the slots and gives the right answer.
func fastestProduct(s *bench, matrix [][]uint64, expected []uint64) (best *product) {
	least := math.Inf(1)
	for copies := 1; copies <= len(matrix); copies *= 2 {
		for _, bothRows := range []bool{false, true} {
			for logRatio := -1; logRatio <= 4; logRatio++ {
				for hoisted := 1; hoisted <= 3; hoisted++ {
					p := newProduct(s, matrix, setting{copies, bothRows, logRatio, hoisted})
					if p == nil {
						continue
					}
					times, values := p.time(trialSeconds)
					if !slices.Equal(values, expected) {
						log.Fatalf("a wrong product under %+v", p.setting)
					}
					if seconds := slices.Min(times); seconds < least {
						least, best = seconds, p
					}
					runtime.GC()
				}
			}
		}
	}
	return best
}

// newProduct lays out hybrid diagonals for a matrix whose height is a power of two. It gives nil if
// the copies do not fit.
func newProduct(s *bench, matrix [][]uint64, choice setting) *product {
	params, height, width := s.params, len(matrix), len(matrix[0])
	row, count, toARow := params.N()/2, height/choice.Copies, choice.Copies
	if choice.BothRows {
		toARow /= 2
	}
	stride := (width-count+height-1)/height*height + count
	length := (toARow-1)*stride + width
	if toARow == 0 || length+height > row {
		return nil
	}

	diagonals := lintrans.Diagonals[uint64]{}
	for step := range count {
		diagonals[step] = make([]uint64, params.N())
		for number := range choice.Copies {
			half := number / toARow
			for column := range width {
				slot := (column + number%toARow*stride + half*height/2 - step + row) % row
				diagonals[step][half*row+slot] = matrix[slot%height][column]
			}
		}
	}

	var spread, fold []uint64
	for copies := 1; copies < toARow; copies *= 2 {
		spread = append(spread, params.GaloisElement(-copies*stride))
	}
	// The diagonals move values left, so one block lies before the first slot.
	fold = append(fold, params.GaloisElement(-height))
	for steps := 2 * height; steps < min(length+height*3/2, row); steps *= 2 {
		fold = append(fold, params.GaloisElement(steps))
	}
	if choice.BothRows {
		swap := params.GaloisElementForRowRotation()
		spread = append(spread, swap*params.GaloisElement(-height/2)%uint64(2*params.N()))
		fold = append(fold, swap)
	}

	p := &product{
		setting: choice, bench: s, rows: height,
		spread: rounds(params, spread, choice.Hoisted), fold: rounds(params, fold, choice.Hoisted),
		digits: []ringqp.Poly{params.RingQP().NewPoly()},
		sum:    rlwe.NewElementExtended(params, 1, 0, 0), image: rlwe.NewElementExtended(params, 1, 0, 0),
		copied: s.newCiphertext(), part: s.newCiphertext(), out: s.newCiphertext(),
	}
	p.transform = lintrans.NewLinearTransformation(params, lintrans.Parameters{
		DiagonalsIndexList: diagonals.DiagonalsIndexList(), Scale: params.DefaultScale(),
		LogDimensions: s.x.LogDimensions, LogBabyStepGiantStepRatio: choice.LogRatio,
	})
	check(lintrans.Encode(s.encoder, diagonals, p.transform))
	elements := slices.Concat(append(slices.Concat(p.spread, p.fold), p.transform.GaloisElements(params))...)
	keys := rlwe.NewMemEvaluationKeySet(nil, s.generator.GenGaloisKeysNew(elements, s.secret)...)
	p.rotator = bgv.NewEvaluator(params, keys)
	p.transformer = lintrans.NewEvaluator(p.rotator)
	return p
}

// rounds groups the maps, each of which doubles a sum. A round lists every product of its maps but
// the identity.
func rounds(params bgv.Parameters, maps []uint64, hoisted int) (all [][]uint64) {
	for group := range slices.Chunk(maps, hoisted) {
		round := []uint64{1}
		for subset := uint(1); subset < 1<<len(group); subset++ {
			lowest := group[bits.TrailingZeros(subset)]
			round = append(round, round[subset&(subset-1)]*lowest%uint64(2*params.N()))
		}
		all = append(all, round[1:])
	}
	return all
}

// addImages adds a round's images of in to it, with one decomposition and one division for them all.
func (p *product) addImages(in *rlwe.Ciphertext, round []uint64, out *rlwe.Ciphertext) {
	if len(round) == 1 {
		check(p.rotator.Automorphism(in, round[0], p.part))
	} else {
		p.rotator.DecomposeNTT(0, 0, 1, in.Value[1], true, p.digits)
		check(p.rotator.AutomorphismHoistedLazy(0, in, p.digits, round[0], p.sum))
		for _, element := range round[1:] {
			check(p.rotator.AutomorphismHoistedLazy(0, in, p.digits, element, p.image))
			for half, sum := range p.sum.Value {
				p.params.RingQP().Add(sum, p.image.Value[half], sum)
			}
		}
		p.rotator.ModDown(0, 0, p.sum, p.part)
	}
	check(p.rotator.Add(in, p.part, out))
}

func (p *product) run() {
	in := p.x
	for _, round := range p.spread {
		p.addImages(in, round, p.copied)
		in = p.copied
	}
	check(p.transformer.Evaluate(in, p.transform, p.out))
	for _, round := range p.fold {
		p.addImages(p.out, round, p.out)
	}
}

// time gives the seconds of each call, and the values of the last.
func (p *product) time(seconds float64) ([]float64, []uint64) {
	times := repeat(seconds, p.run)
	p.decrypt(p.out, bgv.NewPlaintext(p.params, 0))
	return times, p.values[:p.rows]
}
