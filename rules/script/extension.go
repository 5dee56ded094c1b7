package script

import (
	"fmt"
	"strconv"

	"github.com/spellcurve/spellcurve/rules"
)

const extensionHead = `# A house rule. It inherits the knobs, experiments, learning and casts of its base,
# and says only what differs. As it stands, it changes nothing.

base = system(%s, extends = %s)
`

const extensionCareer = `
# Here are three rules to try, and to make your own. Each is off until you remove
# the # before its name in career(...), at the foot.

def resolve(day, cast):
    """A cast that fails may be tried once more, at the cost of some harm."""
    size = cast.attempt()  # the base's own rule: the size that lands, or None
    if size == None and choose("try again", [False, True]):
        tally("harm", roll("d6", "harm"))
        size = cast.attempt()
    return size

def prepare(caster):
    """Besides the base's casts, one small spell that can be cast at will."""
    return [cast(1, size = 0.5, label = "cantrip")]

def rest(day):
    """A short rest restores a quarter of each pool."""
    for each in day.pools:
        day[each] += day.size(each) // 4

career(
    # resolve = resolve, metrics = {"harm": "Harm taken in a day."}, prices = {"harm": 0.3},
    # prepare = prepare,
    # rest = rest,
)

# A number of your own is a knob: toll = knob("toll", 2, "What it means."). One of the
# base's is base.NAME. Its description lists those, and the labels of its pools.
`

// Extension returns a script that extends a system and changes nothing yet, with
// examples to switch on. The script will call the system by the given name or path.
func Extension(system rules.System, name string) []byte {
	text := fmt.Appendf(nil, extensionHead, strconv.Quote(system.Title+", with a house rule"), strconv.Quote(name))
	if system.Career != nil {
		text = append(text, extensionCareer...)
	}
	return text
}
