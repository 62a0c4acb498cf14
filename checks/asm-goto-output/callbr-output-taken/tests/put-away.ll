; A load that faults has written nothing, so to store its output does no harm, even from the PHI at a loop's exit.
; RUN: %run-passes -passes='thinice<callbr-output-taken>' %s \
; RUN:   | FileCheck %s --match-full-lines --implicit-check-not='{{.}}'

define void @stores(ptr %to, ptr %from) {
entry:
  br label %loop
loop:
  %word = callbr i64 asm sideeffect "1: movq ($1), $0\0A.long ${2:l}", "=r,r,!i"(ptr %from) to label %loop [label %fault]
fault:
  %last = phi i64 [ %word, %loop ]
  store i64 %last, ptr %to
  ret void
}

; CHECK: callbr-output-taken in 'returns'
define i64 @returns(ptr %from) {
entry:
  br label %loop
loop:
  %word = callbr i64 asm sideeffect "1: movq ($1), $0\0A.long ${2:l}", "=r,r,!i"(ptr %from) to label %loop [label %fault]
fault:
  %last = phi i64 [ %word, %loop ]
  ret i64 %last
}
