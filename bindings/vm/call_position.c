#include "call_position.h"

#include "lua_layout.h"

// From lopcodes.h.
enum { OPCODE_MASK = 0x7f, OPCODE_CALL = 68, OPCODE_TAIL_CALL = 69 };

// The start of CallInfo, in lstate.h. A slot of the stack begins with its value.
typedef struct CallInfoHead {
  const ClosureHead *const *function;
  void *top, *previous, *next;
  const uint32_t *next_instruction;
} CallInfoHead;

CallPosition call_position_of(const lua_Debug *frame) {
  const CallInfoHead *call = (const CallInfoHead *)frame->i_ci;
  const PrototypeHead *prototype = (*call->function)->prototype;
  return (CallPosition){prototype->code, prototype->code_size, (int)(call->next_instruction - prototype->code) - 1};
}

void call_position_list_calls(CallPosition position, IntArray *calls) {
  for (int i = 0; i < position.size; i++) {
    uint32_t opcode = position.code[i] & OPCODE_MASK;
    if (opcode == OPCODE_CALL || opcode == OPCODE_TAIL_CALL) array_push(HEAP, *calls, i);
  }
}
