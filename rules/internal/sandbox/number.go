package sandbox

import (
	"cmp"
	"math"
	"math/big"

	"go.starlark.net/starlark"
)

// Designers count in tenths and thirds, which a float64 cannot hold. Two rules keep
// that from deciding anything, and [isRoundingError] is the measure of both.
//
// Numbers within rounding error of each other, such as 1/3 and 1 - 2/3, are equal
// wherever values are compared, looked up or rounded. See [Order].
//
// A number within rounding error of a whole number of millionths becomes that number
// when it is a sum, so that errors do not pile up and 1 less ten times 0.1 is 0, and
// when it is written out or handed to the host. See [settle].

// isRoundingError reports whether a gap is no more than arithmetic on numbers of some
// size may leave. A small number may be what is left of larger ones, so it is allowed
// their error, but must still agree to 9 digits.
func isRoundingError(gap, size float64) bool {
	return gap <= 1e-13*(size+1) && gap <= 1e-9*size && gap <= 0.01
}

// Order compares two numbers as cmp.Compare does, but takes those within rounding
// error of each other to be equal.
func Order(x, y float64) int {
	if isRoundingError(math.Abs(x-y), math.Abs(x)) {
		return 0
	}
	return cmp.Compare(x, y)
}

// Floor rounds down, but takes a number that is equal to a whole one to be that one.
func Floor(x float64) float64 {
	below := math.Floor(x)
	if below != x && Order(x, below+1) == 0 {
		return below + 1
	}
	return below
}

// settle returns the result of some arithmetic without its rounding error, if that
// leaves a whole number of millionths. A sum may have the error of its terms, of
// which term is one; it is 0 for other results.
//
// It moves nothing by over a billionth, or 1e7 / 3 would be taken for a decimal.
func settle(x, term float64) float64 {
	nearest := math.RoundToEven(x*1e6) / 1e6
	if gap := math.Abs(x - nearest); gap > 0 && gap <= 1e-9 && isRoundingError(gap, math.Abs(x)+math.Abs(term)) {
		x = nearest
	}
	return x + 0 // which is never -0
}

// isSettled is a quick test, which most results pass, that [settle] would change nothing.
func isSettled(x float64) bool {
	const rounder = 3 << 51 // adding it leaves no fraction
	gap := x*1e6 + rounder - rounder - x*1e6
	return gap*gap > 4e-6
}

// FromNumber returns the result of some arithmetic: an int if it is whole, and else a float.
func FromNumber(x float64) Value {
	if x != math.Trunc(x) {
		x = settle(x, 0)
	}
	if n := int64(x); float64(n) == x && math.Abs(x) < 1<<53 {
		return Int(n)
	}
	return Float(x)
}

// asInt returns as an int a bool, or a float that is equal to one. It returns any
// other value as it is.
func asInt(v Value) Value {
	if v.kind != kindFloat {
		return numeric(v)
	}
	if nearest := math.Round(v.float()); math.Abs(nearest) < 1<<63 && Order(v.float(), nearest) == 0 {
		return Int(int64(nearest))
	}
	return v
}

// numeric returns a bool as an int, and any other value as it is.
func numeric(v Value) Value {
	if v.kind == kindBool {
		return Int(v.n)
	}
	return v
}

func isNumber(v Value) bool { return v.kind >= kindBool && v.kind <= kindFloat || v.kind == kindHuge }

// hashNumber returns a number that equal numbers share. Fractions are put in bins a
// millionth wide, whose edges lie where no fraction that people use does.
func hashNumber(v Value) uint64 {
	if whole := asInt(v); whole.kind == kindInt {
		return uint64(whole.n)
	}
	x, _ := v.Number()
	if math.IsNaN(x) {
		return 0
	}
	return math.Float64bits(math.Floor(x*1e6 + 1/math.Pi))
}

// quotientAndRest returns a // b and a % b, which always make up a. It reports
// false if the quotient is too large to be exact.
func quotientAndRest(a, b float64) (quotient, rest float64, ok bool) {
	quotient = math.Round(a / b)
	rest = math.FMA(-quotient, b, a)
	switch {
	case !(math.Abs(quotient) < 1<<53) || math.IsNaN(rest):
		return 0, 0, false
	case isRoundingError(math.Abs(rest), math.Abs(a)):
		return quotient, 0, true
	case rest < 0 != (b < 0):
		quotient, rest = quotient-1, rest+b
	}
	return quotient, settle(rest, a), true
}

// wholePower returns pow(x, y) with every digit, if both are whole and y is not
// negative. It is absent for others, and past the largest number.
func wholePower(x, y Value) Value {
	x, y = asInt(x), asInt(y)
	if x.kind != kindInt && x.kind != kindHuge || y.kind != kindInt || y.n < 0 || y.n > maxBits {
		return Value{}
	}
	power := export(x).(starlark.Int).BigInt()
	if int64(power.BitLen()-1)*y.n > maxBits || power.Exp(power, big.NewInt(y.n), nil).BitLen() > maxBits {
		return Value{}
	}
	return fromInt(starlark.MakeBigInt(power))
}
