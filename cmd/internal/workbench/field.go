package workbench

// A section is some boxes and buttons, which the page builds as they are described.
type section struct {
	Title   string   `json:"title,omitempty"`
	Hint    string   `json:"hint,omitempty"` // what stands between backquotes is code
	Box     string   `json:"box,omitempty"`  // takes the mistakes of no one field
	Fields  []field  `json:"fields,omitempty"`
	Actions []action `json:"actions,omitempty"`
}

// A field is a box or a list for one key of the address.
type field struct {
	Key   string `json:"key"`
	Label string `json:"label"`
	// Start is shown while the address lacks the key, and Placeholder while it is empty.
	Start       string   `json:"start,omitempty"`
	Placeholder string   `json:"placeholder,omitempty"`
	Options     []option `json:"options,omitempty"`
	// KeepsEmpty makes an emptied box an empty value, and not a missing key.
	KeepsEmpty bool `json:"keepsEmpty,omitempty"`
	// Clears lists the keys that a change of this one removes.
	Clears []string `json:"clears,omitempty"`
	Toggle *action  `json:"toggle,omitempty"` // beside the label

	Look  bool `json:"look,omitempty"` // it changes only what is on show
	Code  bool `json:"code,omitempty"`
	Wide  bool `json:"wide,omitempty"`
	Lines int  `json:"lines,omitempty"`
}

type option struct {
	Value  string `json:"value"`
	Label  string `json:"label"`
	Group  string `json:"group,omitempty"`
	About  string `json:"about,omitempty"`
	Chosen bool   `json:"chosen,omitempty"`
	// Careers marks a run that plays careers, whose number is kept apart from that of trials.
	Careers bool `json:"careers,omitempty"`
}

func plainOption(value string) option { return option{Value: value, Label: value} }

// orNone returns the options after one that has a label and no value.
func orNone(label string, options []option) []option {
	return append([]option{{Label: label}}, options...)
}

// An action is a button that changes the address.
type action struct {
	ID    string  `json:"id"`
	Label string  `json:"label"`
	Set   changes `json:"set,omitempty"`
	// Download, if set, names a file to download instead.
	Download string `json:"download,omitempty"`
	Main     bool   `json:"main,omitempty"`
	Look     bool   `json:"look,omitempty"`
}
