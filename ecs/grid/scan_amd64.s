//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// LEFT sets the four float32 of out to the ticks from now until four ends, or to zero for those that are past.
// A whole number under 2^52 becomes a float64 by taking the exponent of 2^52 and then losing that much.
#define LEFT(ends, out) \
	VMOVDQU    ends, Y2      \
	VPCMPGTQ   Y12, Y2, Y3   \
	VPSUBQ     Y12, Y2, Y2   \
	VPAND      Y3, Y2, Y2    \
	VPAND      Y13, Y2, Y2   \
	VPOR       Y14, Y2, Y2   \
	VSUBPD     Y14, Y2, Y2   \
	VCVTPD2PSY Y2, out

// KEEP appends to DI those of four handles whose bits are set in chosen.
#define KEEP(handles, chosen) \
	SHLQ    $5, chosen           \
	VMOVDQU (R8)(chosen*1), Y2   \
	VPERMD  handles, Y2, Y2      \
	VMOVDQU Y2, (DI)             \
	POPCNTQ chosen, chosen       \
	LEAQ    (DI)(chosen*8), DI

// func scanAVX2(found, entities *ecs.Entity, blocks *block, count int, q *circle, now int64, packings *[16][8]uint32) int
TEXT ·scanAVX2(SB), NOSPLIT, $0-64
	MOVQ         found+0(FP), DI
	MOVQ         entities+8(FP), SI
	MOVQ         blocks+16(FP), BX
	MOVQ         count+24(FP), CX
	MOVQ         q+32(FP), AX
	MOVQ         packings+48(FP), R8
	VBROADCASTSS circle_x(AX), Y9
	VBROADCASTSS circle_z(AX), Y10
	VBROADCASTSS circle_radiusSquared(AX), Y11
	VPBROADCASTQ now+40(FP), Y12
	MOVQ         $const_longestWalk, AX
	VMOVQ        AX, X13
	VPBROADCASTQ X13, Y13
	MOVQ         $0x4330000000000000, AX
	VMOVQ        AX, X14
	VPBROADCASTQ X14, Y14

next:
	LEFT(block_end(BX), X0)
	LEFT((block_end+32)(BX), X1)
	VINSERTF128 $1, X1, Y0, Y0
	VMULPS      block_vz(BX), Y0, Y1
	VMULPS      block_vx(BX), Y0, Y0
	VMOVUPS     block_x(BX), Y2
	VMOVUPS     block_z(BX), Y3
	VSUBPS      Y0, Y2, Y0
	VSUBPS      Y1, Y3, Y1
	VSUBPS      Y9, Y0, Y0
	VSUBPS      Y10, Y1, Y1
	VMULPS      Y0, Y0, Y0
	VMULPS      Y1, Y1, Y1
	VADDPS      Y1, Y0, Y0
	VCMPPS      $0x12, Y11, Y0, Y0 // less or equal, and false for NaN
	VMOVMSKPS   Y0, AX
	MOVQ        AX, DX
	ANDQ        $15, AX
	SHRQ        $4, DX
	KEEP((SI), AX)
	KEEP(32(SI), DX)
	ADDQ        $block__size, BX
	ADDQ        $64, SI
	DECQ        CX
	JNZ         next

	VZEROUPPER
	SUBQ found+0(FP), DI
	SHRQ $3, DI
	MOVQ DI, ret+56(FP)
	RET
