package normalize

import (
	"cmp"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

func cutDigits(s string) (digits, rest string) {
	end := 0
	for end < len(s) && '0' <= s[end] && s[end] <= '9' {
		end++
	}
	return s[:end], s[end:]
}

// scan sorts the words and numbers of a date, in lower case, into its parts.
func (p *dateParts) scan(s, lang string) {
	s = strings.ReplaceAll(strings.ReplaceAll(s, ".m.", "m"), "\u2212", "-")
	for isFirst := true; s != ""; isFirst = false {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case '0' <= r && r <= '9':
			s = p.scanNumber(s)
		case unicode.IsLetter(r):
			end := strings.IndexFunc(s, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
			if end < 0 {
				end = len(s)
			}
			p.addWord(s[:end], lang, isFirst)
			s = s[end:]
		case (r == '+' || r == '-') && p.isOffsetNext(s):
			s = p.scanOffset(s)
		case r == '(' && (p.hasOffset || p.zoneName != ""):
			_, s, _ = strings.Cut(s, ")") // a comment, such as "(Central European Time)"
		default:
			s = s[size:]
		}
	}
}

func (p *dateParts) hasDay() bool {
	return len(p.numbers) >= 3 || len(p.numbers) == 2 && p.month != 0 && !p.monthLeads || len(p.numbers) == 1 && len(p.numbers[0]) == 8
}

func (p *dateParts) scanNumber(s string) (rest string) {
	digits, rest := cutDigits(s)
	switch {
	case p.hasClock && digits == "0000" && p.hasDay() && !p.hasOffset:
		p.hasOffset = true // its plus sign was lost
		return rest
	case p.hasClock:
	case len(p.numbers) == 1 && len(p.numbers[0]) <= 2 && p.separator == ' ' && (strings.HasPrefix(rest, "月") || strings.HasPrefix(rest, "월")):
		p.month, p.monthLeads = time.Month(number(digits)), false // RFC 822's order, in a Chinese, Japanese or Korean locale
		return rest
	case len(digits) == 14 && len(p.numbers) == 0:
		p.numbers = append(p.numbers, digits[:8])
		return s[8:]
	case len(digits) <= 2 && strings.HasPrefix(rest, ":"), p.hasDay() && len(digits) <= 6:
		return p.scanClock(s)
	}
	if len(p.numbers) == 0 && rest != "" {
		p.separator = rest[0]
	}
	p.numbers = append(p.numbers, digits)
	return rest
}

// scanClock reads "9:05", "09:05:30.25", "090530", "9h05", "9.05" or "9時05分".
func (p *dateParts) scanClock(s string) (rest string) {
	p.hasClock = true
	digits, rest := cutDigits(s)
	if len(digits) > 2 {
		p.invalid = p.invalid || len(digits)%2 != 0
		digits += "000"
		p.hour, p.minute, p.second = number(digits[:2]), number(digits[2:4]), number(digits[4:6])
	} else {
		p.hour = number(digits)
		for _, part := range []*int{&p.minute, &p.second} {
			mark, size := utf8.DecodeRuneInString(rest)
			if !strings.ContainsRune(":.h時时分시분", mark) {
				break
			}
			digits, after := cutDigits(strings.TrimPrefix(rest[size:], " "))
			if digits == "" || len(digits) > 2 {
				break
			}
			*part, rest = number(digits), after
		}
	}
	if len(rest) > 1 && (rest[0] == '.' || rest[0] == ',' || rest[0] == ':' && len(s)-len(rest) == len("09:05:30")) {
		_, rest = cutDigits(rest[1:])
	}
	return rest
}

// isOffsetNext tells the sign of an offset from a hyphen between other parts.
func (p *dateParts) isOffsetNext(s string) bool {
	digits, _ := cutDigits(s[1:])
	return digits != "" && !p.hasOffset && (s[0] == '+' || p.zoneName != "" || p.hasClock && len(p.numbers) > 0 || len(p.numbers) == 3 && len(s) == len("-05:00") && s[3] == ':')
}

func (p *dateParts) scanOffset(s string) (rest string) {
	hours, rest := cutDigits(s[1:])
	minutes := ""
	if len(hours) > 2 {
		hours, minutes = hours[:len(hours)-2], hours[len(hours)-2:]
	} else if strings.HasPrefix(rest, ":") {
		minutes, rest = cutDigits(rest[1:])
	}
	p.hasOffset, p.offset = true, number(hours)*3600+number(minutes)*60
	p.invalid = p.invalid || number(hours) > 14 || number(minutes) > 59
	if s[0] == '-' {
		p.offset = -p.offset
	}
	return rest
}

func (p *dateParts) addWord(word, lang string, isFirst bool) {
	if p.hasWords = true; isFirst {
		p.firstWord = word
	}
	switch word {
	case "am", "pm":
		if p.hasClock { // before the time, "am" is German
			p.meridiem = word
		}
		return
	case "午前", "上午", "오전", "日午前", "日上午":
		p.meridiem = "am"
		return
	case "午後", "下午", "오후", "日午後", "日下午":
		p.meridiem = "pm"
		return
	case "at", "on", "de", "del", "of", "st", "nd", "rd", "th", "t", "h", "uhr", "hrs", "年", "月", "日", "時", "分", "秒", "时", "분", "초":
		return
	}
	_, isZone := zoneOffset(word)
	switch month := monthNamed(word, lang); {
	case isZone && !isFirst:
		p.zoneName = word
	case month != 0 && !p.hasDay() && (p.month == 0 || p.monthLeads):
		p.month, p.monthLeads = month, isFirst
	case month != 0 && !p.hasDay():
		p.invalid = true
	case p.hasClock && len(p.numbers) > 0:
		p.zoneName = cmp.Or(p.zoneName, word)
	}
}
