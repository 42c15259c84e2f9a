"""Writing an ONNX graph node by node, with its weights in a file of their own."""

from collections.abc import Sequence
from itertools import count
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import DTypeLike, NDArray
from onnx import GraphProto, TensorProto, helper

CONTRIB = "com.microsoft"  # the domain of onnxruntime's own operators

Shape = Sequence[int | str]

_PAGE = 4096


class Graph:
    """Values are known by name. Each method that adds one returns its name."""

    def __init__(self, weights: BinaryIO, weights_name: str) -> None:
        self._graph = GraphProto(name="model")
        self._weights, self._weights_name = weights, weights_name
        self._numbers = count()

    def input(self, name: str, dtype: DTypeLike, shape: Shape) -> str:
        self._graph.input.append(helper.make_tensor_value_info(name, _type(dtype), shape))
        return name

    def output(self, name: str, dtype: DTypeLike, shape: Shape) -> str:
        self._graph.output.append(helper.make_tensor_value_info(name, _type(dtype), shape))
        return name

    def name(self) -> str:
        """A name that no value has."""
        return f"value.{next(self._numbers)}"

    def constant(self, array: NDArray[Any]) -> str:
        data = array.tobytes()
        tensor = self._graph.initializer.add(
            name=self.name(), data_type=_type(array.dtype), dims=array.shape
        )
        if len(data) < _PAGE:
            tensor.raw_data = data
        else:
            # onnxruntime maps external data, and unmaps each matrix once it has repacked it.
            self._weights.write(bytes(-self._weights.tell() % _PAGE))
            tensor.data_location = TensorProto.EXTERNAL
            tensor.external_data.add(key="location", value=self._weights_name)
            tensor.external_data.add(key="offset", value=str(self._weights.tell()))
            tensor.external_data.add(key="length", value=str(len(data)))
            self._weights.write(data)
        return str(tensor.name)

    def node(
        self, operator: str, *inputs: str, outputs: Sequence[str] = (), **attributes: Any
    ) -> str:
        """Add an operator. Returns its first output, which is named here unless it is given."""
        outputs = outputs or [self.name()]
        self._graph.node.append(helper.make_node(operator, inputs, outputs, **attributes))
        return outputs[0]

    def serialise(self) -> bytes:
        opsets = [helper.make_opsetid("", 21), helper.make_opsetid(CONTRIB, 1)]
        model = helper.make_model(self._graph, opset_imports=opsets, ir_version=10)
        return bytes(model.SerializeToString())


def _type(dtype: DTypeLike) -> TensorProto.DataType:
    return helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
